"use client";

import { useState, type ReactNode } from "react";
import { useAppQuery } from "@/components/data/use-app-query";
import { Badge } from "@/components/ui/badge";
import { Button } from "@/components/ui/button";
import { Input, VERBATIM } from "@/components/ui/input";
import { Notice } from "@/components/ui/notice";
import { QueryError } from "@/components/ui/query-error";
import { Spinner } from "@/components/ui/spinner";
import type { Side } from "@/lib/review/diff";
import type { DiffSource } from "@/lib/services/reviews/diff-source";
import type { Hit, HitList } from "@/lib/services/reviews/look-up-name";
import { plural } from "@/lib/util/format";
import { CodeLines } from "./code-lines";
import type { NameAt } from "./names";
import { PlaceLink, type JumpTo } from "./place-link";

const ROLE_LABELS: Partial<Record<Hit["role"], string>> = { call: "Call", import: "Import", text: "Text match" };

interface NameLookupProps {
  source: DiffSource;
  sought: NameAt | null;
  /** The names in the selected lines. */
  offered: NameAt[];
  onSeek(sought: NameAt): void;
  jumpTo: JumpTo;
}

export function NameLookup({ source, sought, offered, onSeek, jumpTo }: NameLookupProps): ReactNode {
  const [typing, setTyping] = useState({ over: sought, text: sought?.name ?? "" });
  const typed = typing.over === sought ? typing.text : (sought?.name ?? "");
  return (
    <>
      <form
        method="dialog"
        className="flex gap-2"
        onSubmit={(event) => {
          event.preventDefault();
          if (typed.trim() !== "") onSeek({ name: typed.trim(), side: "head" });
        }}
      >
        <Input
          {...VERBATIM}
          aria-label="Name"
          placeholder="A name, such as Cart.total"
          className="font-mono"
          value={typed}
          onChange={(event) => setTyping({ over: sought, text: event.target.value })}
        />
        <Button type="submit">Find</Button>
      </form>
      {offered.length > 0 && (
        <div role="group" aria-label="Names in the selected lines" className="flex flex-wrap gap-1">
          {offered.map((each) => (
            <Button key={each.name} size="sm" className="max-w-full font-mono text-xs" onClick={() => onSeek(each)}>
              <span className="truncate">{each.name}</span>
            </Button>
          ))}
        </div>
      )}
      {sought ? (
        <Results source={source} sought={sought} jumpTo={jumpTo} />
      ) : (
        <p className="text-muted">Double-click a name in the diff, or type one, to see its definition and callers.</p>
      )}
    </>
  );
}

function Results({ source, sought, jumpTo }: { source: DiffSource; sought: NameAt; jumpTo: JumpTo }): ReactNode {
  const query = useAppQuery("lookUpName", { source, ...sought }, { live: false, staleTime: Infinity });
  const { data } = query;
  const { name, side } = sought;
  return (
    <>
      <QueryError query={query} />
      <p role="status" className="flex items-center gap-2 text-xs text-muted empty:hidden">
        {query.isLoading && <Spinner />}
        {query.isLoading && `Looking for ${name}…`}
        {data &&
          `${plural(data.definitions.total, "definition")} and ${plural(data.uses.total, "use")}` +
            `${side === "base" ? " before the change" : ""}. Matched by name: types are not resolved.`}
      </p>
      {data?.capped && (
        <Notice tone="warning">The name stands in more places than were examined, so these lists are cut.</Notice>
      )}
      {data && data.textFiles > 0 && (
        <Notice>Text search in {plural(data.textFiles, "file")}, which may match comments and strings.</Notice>
      )}
      {data && (
        <>
          <Hits
            title="Definition"
            none="None found in this repository."
            list={data.definitions}
            side={side}
            jumpTo={jumpTo}
          />
          <Hits title="Callers and other uses" none="None found." list={data.uses} side={side} jumpTo={jumpTo} />
        </>
      )}
    </>
  );
}

interface HitsProps {
  title: string;
  none: string;
  list: HitList;
  side: Side;
  jumpTo: JumpTo;
}

function Hits({ title, none, list: { hits, total }, side, jumpTo }: HitsProps): ReactNode {
  return (
    <section aria-label={title} className="flex flex-col gap-2.5">
      <h2 className="font-semibold">{title}</h2>
      {total === 0 && <p className="text-muted">{none}</p>}
      {hits.map(({ path, line, role, scope, firstLine, lines, moreLines }, index) => (
        <div key={index} className="flex flex-col gap-1">
          <p className="flex flex-wrap items-center gap-x-2 text-xs text-muted">
            <PlaceLink place={{ path, lines: { side, start: line, end: line } }} jumpTo={jumpTo} />
            {scope.length > 0 && <span className="wrap-anywhere">in {scope.join(".")}</span>}
            {ROLE_LABELS[role] && <Badge className="ml-auto">{ROLE_LABELS[role]}</Badge>}
          </p>
          <CodeLines firstLine={firstLine} lines={lines} marked={line} />
          {moreLines > 0 && <p className="text-xs text-muted">It goes on for {plural(moreLines, "more line")}.</p>}
        </div>
      ))}
      {total > hits.length && (
        <p className="text-muted">
          This list is cut: it shows {hits.length} of {total}.
        </p>
      )}
    </section>
  );
}
