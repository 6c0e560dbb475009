"use client";

import { CircleAlert, CircleCheck } from "lucide-react";
import { useState, type ReactNode } from "react";
import { axisName } from "@/components/axes/labels";
import { CodeSpans } from "@/components/ui/code-spans";
import { FoldButton } from "@/components/ui/fold";
import { Paged } from "@/components/ui/paged";
import type { Finding } from "@/lib/review/finding";
import type { Reason, Verdict } from "@/lib/review/verdict";
import { plural } from "@/lib/util/format";
import { useTriage } from "./triage-context";

export function VerdictReasons({ verdict, findings }: { verdict: Verdict; findings: Finding[] }): ReactNode {
  const byFindings = verdict.reasons.filter(({ findingId }) => findingId);
  const byAxes = verdict.reasons.filter(({ findingId }) => !findingId);
  const clean = verdict.outcome === "ship" && !verdict.nothingRead;
  return (
    <div role="group" aria-label="Reasons" className="flex min-w-0 flex-1 basis-64 flex-col gap-0.5 py-0.5 text-muted">
      {byAxes.map(({ text, axis = "" }) => (
        <p key={text} className="flex gap-2 py-0.5 wrap-anywhere">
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
      {byFindings.length > 0 && <DecidingFindings reasons={byFindings} findings={findings} />}
    </div>
  );
}

/** Those that are up front stand just below, and are named here only on request. The others could be missed. */
function DecidingFindings({ reasons, findings }: { reasons: Reason[]; findings: Finding[] }): ReactNode {
  const { reveal } = useTriage().selection;
  const [open, setOpen] = useState(false);
  const upFront = new Set(findings.filter((finding) => finding.upFront).map(({ id }) => id));
  const named = open ? reasons : reasons.filter(({ findingId = "" }) => !upFront.has(findingId));
  return (
    <>
      <FoldButton open={open} onClick={() => setOpen(!open)}>
        {plural(reasons.length, "finding")} {reasons.length === 1 ? "decides" : "decide"} the verdict
      </FoldButton>
      <Paged key={String(open)} items={named} first={open ? 10 : 2} className="pl-5.5 empty:hidden">
        {({ text, findingId = "" }) => (
          <li key={findingId}>
            <button
              type="button"
              onClick={() => reveal(findingId)}
              className="py-0.5 text-left wrap-anywhere hover:text-fg hover:underline"
            >
              <CodeSpans text={text} />
              {!upFront.has(findingId) && ", under More findings"}
            </button>
          </li>
        )}
      </Paged>
    </>
  );
}

function wordsOf(reason: string, axis: string): string {
  const named = reason.startsWith(axis) ? axisName(axis) + reason.slice(axis.length) : reason;
  // After its first sentence come the reviewers' causes, each of which has a notice of its own.
  return axis === "coverage" ? named.replace(/\. [^]*/, ".") : named;
}
