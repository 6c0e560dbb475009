"use client";

import type { ReactNode } from "react";
import { EvidenceButtons, FindingEvidence } from "@/components/cases/finding-evidence";
import { CopyPromptButton } from "@/components/exports/copy-prompt-button";
import { FindingFix, FixButton } from "@/components/fixes/finding-fix";
import { DismissalNote } from "@/components/learning/dismissal-note";
import { DismissalOnGitHub } from "@/components/bot/dismissal-on-github";
import { FindingThreads } from "@/components/conversation/finding-threads";
import { FindingJury } from "@/components/panels/jury-actions";
import { AskJuryButton } from "@/components/panels/review-jury";
import { TicketButton } from "@/components/pipelines/ticket-button";
import { usePull } from "@/components/pull/pull-context";
import { ConcessionCard } from "@/components/questions/concession-card";
import { Questions } from "@/components/questions/questions";
import { FixCheckCard } from "@/components/rereview/fix-check-card";
import { FoldNote } from "@/components/rereview/fold-note";
import { OutdatedSuggestion } from "@/components/rereview/outdated-suggestion";
import { PriorityBadge } from "@/components/review-badges/priority-badge";
import { CodeSpans } from "@/components/ui/code-spans";
import { Fold } from "@/components/ui/fold";
import { Link } from "@/components/ui/link";
import { Markdown } from "@/components/ui/markdown";
import { isLive, type Endorsement, type Filing, type Finding } from "@/lib/review/finding";
import { progressOf } from "@/lib/review/rereview/progress";
import { plural } from "@/lib/util/format";
import { CodeChange } from "./code-change";
import { FindingActions } from "./finding-actions";
import { STATUS_LOOKS } from "./finding-status";
import { authorsOf, labelOf, percent, placeLabel } from "./labels";
import { RaisedNote } from "./raised-note";

/** In the `list` a finding links to the diff; at its `line` in the diff it need not quote it; above a `file` it must. */
export type FindingSetting = "list" | "line" | "file";

export function FindingDetail({ finding, setting }: { finding: Finding; setting: FindingSetting }): ReactNode {
  const { hrefOf } = usePull();
  const { id, kind, category, confidence, body, trail, path, lines, filings, edit, confirmations, disputes } = finding;
  // Its lines now hold the fix, which its check shows.
  const isFixed = progressOf(finding) === "fixed";
  const place = `${placeLabel(finding)}${lines?.side === "base" ? " (old version)" : ""}`;
  return (
    <div className="flex max-w-4xl flex-col gap-3 px-4 pb-4 sm:pr-6 sm:pl-15">
      <FixCheckCard finding={finding} />
      <ConcessionCard finding={finding} />
      <FoldNote finding={finding} />
      <RaisedNote finding={finding} />
      {body && <Markdown className="[&>p]:not-first:mt-1">{body}</Markdown>}
      <p className="flex flex-wrap gap-x-3 gap-y-0.5 text-xs text-muted">
        {path === null || setting !== "list" ? (
          <span className="font-mono wrap-anywhere">{place}</span>
        ) : (
          <Link href={hrefOf("files", id)} className="link font-mono wrap-anywhere">
            {place}
          </Link>
        )}
        <span>{labelOf(kind)}</span>
        <span>{labelOf(category)}</span>
        <span>{percent(confidence)} confidence</span>
        <span>Filed by {authorsOf(finding)}</span>
        {edit && <span>Edited</span>}
      </p>
      {!isFixed && (setting !== "line" || finding.suggestedCode !== null) && <CodeChange place={finding} />}
      <OutdatedSuggestion finding={finding} />
      {trail.length > 0 && (
        <Fold summary={`Trail: ${plural(trail.length, "step")}`}>
          <ol className="mt-1 ml-5.5 flex list-inside list-decimal flex-col gap-1 wrap-anywhere marker:text-muted">
            {trail.map((step, index) => (
              <TrailStep key={index} step={step} />
            ))}
          </ol>
        </Fold>
      )}
      {confirmations.length + disputes.length > 0 && (
        <ul className="flex flex-col gap-1.5">
          {confirmations.map((endorsement) => (
            <Opinion key={endorsement.author.id} {...endorsement} />
          ))}
          {disputes.map((endorsement) => (
            <Opinion key={endorsement.author.id} disputes {...endorsement} />
          ))}
        </ul>
      )}
      <FindingEvidence finding={finding} />
      <FindingFix finding={finding} />
      <FindingJury finding={finding} />
      <FindingThreads findingId={id} />
      <DismissalOnGitHub findingId={id} />
      {(filings.length > 1 || edit) && (
        <Fold summary={filings.length > 1 ? `Merged from ${plural(filings.length, "filing")}` : "As it was filed"}>
          <ul className="mt-2 ml-1.5 flex flex-col gap-4 border-l pl-3.5">
            {filings.map((filing) => (
              <AsFiled key={filing.id} filing={filing} />
            ))}
          </ul>
        </Fold>
      )}
      <DismissalNote finding={finding} />
      <Fold summary="Ask about it">
        <div className="mt-2">
          <Questions findingId={id} />
        </div>
      </Fold>
      <div className="flex flex-wrap gap-1.5 empty:hidden">
        <FindingActions finding={finding} />
        <FixButton finding={finding} />
        <EvidenceButtons finding={finding} />
        {isLive(finding) && <AskJuryButton topic={{ on: "finding", findingId: id }} />}
        {kind === "ticket" && isLive(finding) && <TicketButton finding={finding} />}
        <CopyPromptButton finding={finding} />
      </div>
    </div>
  );
}

const LEADING_PLACE = /^([^\s`]+:\d+(?:[-–]\d+)?)/;

function TrailStep({ step }: { step: string }): ReactNode {
  return (
    <li>
      <CodeSpans text={step.replace(LEADING_PLACE, "`$1`")} />
    </li>
  );
}

function Opinion({ author, reason, correction, priority, disputes }: Endorsement & { disputes?: boolean }): ReactNode {
  const stance = disputes ? "disputed" : author.kind === "person" ? "confirmed" : "agreed";
  const { label, Icon, colour } = STATUS_LOOKS[stance];
  return (
    <li className="flex gap-2">
      <Icon aria-hidden className={`mt-[3px] size-3.5 shrink-0 ${colour}`} />
      <div className="min-w-0">
        <p className="font-medium">
          {stance === "agreed" ? `${author.name} agreed` : `${label} by ${author.name}`}
          {priority && `, and would rate it ${priority}`}
        </p>
        <Markdown className="text-muted">{reason}</Markdown>
        {correction && (
          <div className="mt-1.5 border-l-2 border-warning pl-2.5">
            <p className="font-medium">Correction</p>
            <Markdown>{correction}</Markdown>
          </div>
        )}
      </div>
    </li>
  );
}

function AsFiled({ filing }: { filing: Filing }): ReactNode {
  const { author, priority, kind, category, confidence, title, body, suggestedCode } = filing;
  return (
    <li className="flex flex-col gap-1.5">
      <p className="flex flex-wrap items-center gap-x-3 text-xs text-muted">
        <span className="text-sm font-medium text-fg">{author.name}</span>
        <PriorityBadge priority={priority} />
        <span>{labelOf(kind)}</span>
        <span>{labelOf(category)}</span>
        <span>{percent(confidence)} confidence</span>
        <span className="font-mono wrap-anywhere">{placeLabel(filing)}</span>
      </p>
      <p className="font-medium wrap-anywhere">
        <CodeSpans text={title} />
      </p>
      <Markdown>{body}</Markdown>
      {suggestedCode !== null && <CodeChange place={filing} />}
    </li>
  );
}
