"use client";

import type { ReactNode } from "react";
import { usePull } from "@/components/pull/pull-context";
import { CodeSpans } from "@/components/ui/code-spans";
import { Fold } from "@/components/ui/fold";
import { Link } from "@/components/ui/link";
import { Paged } from "@/components/ui/paged";
import type { AxisEntry } from "@/lib/review/axes/axis";
import type { CheckItem } from "@/lib/review/axes/check-report";
import { describeImageChange } from "@/lib/review/axes/describe-item";
import { plural } from "@/lib/util/format";
import { DecisionButtons } from "./decision-buttons";
import type { Decide } from "./use-decide";
import { VisualDiff } from "./visual-diff";

const WORDS: Partial<Record<CheckItem["kind"], [string, string]>> = {
  secret: ["Mark as harmless", "Marked harmless"],
  untested: ["Accept", "Accepted"],
};

interface CheckItemsProps {
  items: CheckItem[];
  entries: AxisEntry[];
  runId: string;
  decide: Decide | null;
}

export function CheckItems({ items, entries, runId, decide }: CheckItemsProps): ReactNode {
  const entryOf = new Map(entries.map((entry) => [entry.id, entry]));
  const decidable = items.filter(({ id, kind }) => kind !== "linter" && entryOf.has(id));
  const compatible = items.filter((item) => item.kind === "contract" && !item.breaking);
  const row = (item: CheckItem): ReactNode => {
    const entry = entryOf.get(item.id);
    const rejectable = item.kind === "contract" || item.kind === "visual";
    return (
      <li key={item.id} className="border-t px-3 py-1.5">
        <div className="flex flex-wrap items-center gap-x-3 gap-y-1">
          <div className="min-w-0 flex-1 basis-64 wrap-anywhere">
            <ItemText item={item} />
          </div>
          {entry && (
            <DecisionButtons {...{ entry, decide, rejectable }} words={WORDS[item.kind] ?? ["Approve", "Approved"]} />
          )}
        </div>
        {item.kind === "visual" && <VisualDiff change={item} runId={runId} />}
      </li>
    );
  };
  return (
    <>
      {decidable.length > 0 && (
        <Paged
          items={decidable}
          first={decidable[0]?.kind === "visual" ? 3 : 8}
          className="[&>li:last-child>.link]:mx-3"
        >
          {row}
        </Paged>
      )}
      {compatible.length > 0 && (
        <Fold
          summary={plural(compatible.length, "compatible change")}
          className="border-t [&>button]:mx-3 [&>button]:my-1"
        >
          <Paged items={compatible} first={20} className="[&>li:last-child>.link]:mx-3">
            {row}
          </Paged>
        </Fold>
      )}
    </>
  );
}

function ItemText({ item }: { item: CheckItem }): ReactNode {
  switch (item.kind) {
    case "contract":
      return (
        <>
          <p>
            <CodeSpans text={item.description} />
          </p>
          <p className="font-mono text-xs/5 text-muted">
            {item.location} · <FileLink path={item.path} />
          </p>
        </>
      );
    case "visual":
      return (
        <p>
          <span className="font-mono text-xs">{item.path}</span>{" "}
          <span className="text-muted">
            {item.source === "render" ? "Rendered" : "Snapshot"}, {describeImageChange(item)}
          </span>
        </p>
      );
    case "secret":
      return (
        <p className="font-mono text-xs">
          <FileLink path={item.path} />:{item.line} <span className="text-muted">{item.rule}</span>
          {!item.confident && <span className="font-sans text-muted"> · does not block</span>}
        </p>
      );
    case "untested":
      return (
        <p className="font-mono text-xs">
          <FileLink path={item.path} />
        </p>
      );
  }
}

function FileLink({ path }: { path: string }): ReactNode {
  return (
    <Link href={usePull().fileHref(path)} className="link">
      {path}
    </Link>
  );
}
