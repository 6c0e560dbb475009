"use client";

import { CircleAlert, CircleCheck } from "lucide-react";
import type { ReactNode } from "react";
import { axisName } from "@/components/axes/labels";
import { CodeSpans } from "@/components/ui/code-spans";
import { Paged } from "@/components/ui/paged";
import type { Verdict } from "@/lib/review/verdict";
import { useTriage } from "./triage-context";

export function VerdictReasons({ verdict }: { verdict: Verdict }): ReactNode {
  const { reveal } = useTriage().selection;
  const byFindings = verdict.reasons.filter(({ findingId }) => findingId);
  const byAxes = verdict.reasons.filter(({ findingId }) => !findingId);
  const clean = verdict.outcome === "ship" && !verdict.nothingRead;
  return (
    <div role="group" aria-label="Reasons" className="flex flex-col gap-0.5 text-muted">
      {byAxes.map(({ text, axis = "" }) => (
        <p key={text} className="flex gap-2 wrap-anywhere">
          {clean ? (
            <CircleCheck aria-hidden className="mt-[3px] size-3.5 shrink-0" />
          ) : (
            <CircleAlert aria-hidden className="mt-[3px] size-3.5 shrink-0 text-warning" />
          )}
          <span className="line-clamp-4">
            <CodeSpans text={wordsOf(text, axis)} />
          </span>
        </p>
      ))}
      {byFindings.length > 0 && (
        <Paged items={byFindings} first={3}>
          {({ text, findingId = "" }) => (
            <li key={findingId} className="flex gap-2">
              <span aria-hidden className="mx-[5px] mt-2.5 size-1 shrink-0 rounded-full bg-line-control" />
              <button
                type="button"
                onClick={() => reveal(findingId)}
                className="min-w-0 py-0.5 text-left wrap-anywhere hover:text-fg hover:underline"
              >
                {text}
              </button>
            </li>
          )}
        </Paged>
      )}
    </div>
  );
}

function wordsOf(reason: string, axis: string): string {
  const named = reason.startsWith(axis) ? axisName(axis) + reason.slice(axis.length) : reason;
  // After its first sentence come the reviewers' causes, each of which has a notice of its own.
  return axis === "coverage" ? named.replace(/\. [^]*/, ".") : named;
}
