"use client";

import { Swords } from "lucide-react";
import { useRef, useState, type ReactNode } from "react";
import { DisagreementJury } from "@/components/panels/jury-actions";
import { AskJuryButton } from "@/components/panels/review-jury";
import { PriorityBadge } from "@/components/review-badges/priority-badge";
import { useCan } from "@/components/shell/viewer";
import { Badge } from "@/components/ui/badge";
import { Button } from "@/components/ui/button";
import { CodeSpans } from "@/components/ui/code-spans";
import { Fold, FoldButton } from "@/components/ui/fold";
import { Markdown } from "@/components/ui/markdown";
import { Paged } from "@/components/ui/paged";
import { OFFER_SIDE, areFarApart, type Disagreement, type DisagreementSide } from "@/lib/review/disagreement";
import type { Triage } from "@/lib/review/triage";
import { plural } from "@/lib/util/format";
import { percent } from "./labels";
import { useTriage } from "./triage-context";

type Settle = (step: Extract<Triage, { key: string }>, subject: string) => void;

export function DisagreementPanel({ disagreements }: { disagreements: Disagreement[] }): ReactNode {
  const { take } = useTriage();
  const canTriage = useCan("triage");
  const panel = useRef<HTMLElement>(null);
  if (disagreements.length === 0) return null;
  const unsettled = disagreements.filter(({ ruling }) => !ruling);
  const settled = disagreements.filter(({ ruling }) => ruling);

  const settle: Settle = (step, subject) => {
    void take(step, subject);
    // The button that was pressed is about to go.
    panel.current?.focus({ preventScroll: true });
  };
  const entryOf = (entry: Disagreement): ReactNode => (
    <Entry key={entry.key} entry={entry} settle={canTriage ? settle : null} />
  );
  return (
    <section ref={panel} tabIndex={-1} aria-label="Disagreements" className="border-b px-4 py-2 outline-none sm:px-6">
      {unsettled.length > 0 && (
        <>
          <h2 className="flex min-h-6 items-center gap-2 font-medium">
            <Swords aria-hidden className="size-3.5 text-warning" />
            {plural(unsettled.length, "disagreement")} to settle
          </h2>
          <Paged items={unsettled} first={3}>
            {entryOf}
          </Paged>
        </>
      )}
      {settled.length > 0 && (
        <Fold summary={plural(settled.length, "settled disagreement")}>
          <Paged items={settled} first={5}>
            {entryOf}
          </Paged>
        </Fold>
      )}
    </section>
  );
}

function Entry({ entry, settle }: { entry: Disagreement; settle: Settle | null }): ReactNode {
  const { key, path, line, sides, ruling, editedSince } = entry;
  const place = path === null ? "No file" : `${path}${line === null ? "" : `:${line}`}`;
  const taken = sides.find(({ id }) => id === ruling?.sideId);
  const [open, setOpen] = useState(ruling !== null);
  return (
    <li className="@container">
      <FoldButton open={open} onClick={() => setOpen(!open)} className="min-h-7 w-full">
        <span className="flex shrink-0 items-center gap-1 text-xs">
          <RatingBadge side={sides[0]} /> vs <RatingBadge side={sides[1]} />
        </span>{" "}
        <span className="min-w-0 flex-1 truncate text-fg">
          <CodeSpans text={sides[0].title ?? ""} />
        </span>{" "}
        <span className="shrink-0 text-xs @max-xl:sr-only">{describeClash(entry)}</span>
      </FoldButton>
      {open && (
        <div className="mt-0.5 mb-2 rounded-md border">
          <div className="flex min-h-8 flex-wrap items-center gap-x-3 border-b py-0.5 pr-1 pl-3 text-xs text-muted">
            <span className="font-mono wrap-anywhere text-fg">{place}</span>
            <span className="mr-auto">
              {ruling && `${ruling.by.name} ${taken ? `sided with ${taken.author.name}` : "let both stand"}`}
              {editedSince && ". The rating was edited since, and the edit stands"}
            </span>
            {!ruling && <AskJuryButton topic={{ on: "disagreement", key }} variant="ghost" />}
            {settle && (
              <Button
                size="sm"
                variant="ghost"
                onClick={() => settle(ruling ? { type: "unrule", key } : { type: "rule", key, sideId: null }, place)}
              >
                {ruling ? "Take back ruling" : "Let both stand"}
              </Button>
            )}
          </div>
          <div className="grid @max-xl:divide-y @xl:grid-cols-2 @xl:divide-x">
            {sides.map((side) => (
              <Side key={side.id} side={side}>
                {settle && !ruling && (
                  <Button size="sm" onClick={() => settle({ type: "rule", key, sideId: side.id }, place)}>
                    Side with {side.author.name}
                  </Button>
                )}
              </Side>
            ))}
          </div>
        </div>
      )}
      <DisagreementJury entry={entry} />
    </li>
  );
}

function describeClash({ type, sides: [stricter, milder] }: Disagreement): string {
  if (type === "dispute") return "Refuted by a peer";
  const [a, b] = [stricter.rating, milder.rating];
  return a && b && !areFarApart(a.priority, b.priority) ? "Bug or suggestion" : "Rated far apart";
}

function RatingBadge({ side: { rating } }: { side: DisagreementSide }): ReactNode {
  return rating ? <PriorityBadge priority={rating.priority} /> : <Badge>Objection</Badge>;
}

function Side({ side, children }: { side: DisagreementSide; children: ReactNode }): ReactNode {
  const { reveal } = useTriage().selection;
  const { id, author, rating, text, findingId } = side;
  // A checker who offers another priority has no title of their own.
  const title = id === OFFER_SIDE ? null : side.title;
  return (
    <div className="flex min-w-0 flex-col gap-1 px-3 pt-2 pb-2.5">
      <div className="flex min-h-7 flex-wrap items-center gap-2">
        <RatingBadge side={side} />
        <span className="mr-auto text-xs text-muted">
          {author.name}
          {rating && ` · ${rating.kind} · ${percent(rating.confidence)}`}
        </span>
        {children}
      </div>
      {title && (
        <button
          type="button"
          onClick={() => reveal(findingId)}
          className="text-left font-medium wrap-anywhere hover:underline"
        >
          <CodeSpans text={title} />
        </button>
      )}
      <Markdown className={title ? "line-clamp-6 text-muted" : undefined}>{text}</Markdown>
    </div>
  );
}
