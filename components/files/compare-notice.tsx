"use client";

import type { ReactNode } from "react";
import { usePull } from "@/components/pull/pull-context";
import { Button } from "@/components/ui/button";
import { Notice } from "@/components/ui/notice";
import type { ShownCommits } from "@/lib/services/reviews/diff-source";
import { plural, shortSha } from "@/lib/util/format";
import { useComparison } from "./use-comparison";

const BAR = "rounded-none border-x-0 border-b-0 px-4 sm:px-6";

interface CompareNoticeProps {
  commits: ShownCommits;
  /** The live findings of the pass that have no place in this diff. */
  hiddenFindings: number;
}

/** Says what is shown, whenever that is not the whole of the present pull request with all its findings. */
export function CompareNotice({ commits: { headSha, since }, hiddenFindings }: CompareNoticeProps): ReactNode {
  const { pull, earlierPass } = usePull();
  const { choice, choose } = useComparison();
  const isStale = !!pull.pass?.opened && pull.pass.stale;
  const button = (label: string, next: string | null): ReactNode => (
    <Button size="sm" onClick={() => choose(next, next ? null : earlierPass)}>
      {label}
    </Button>
  );
  if (choice === null) {
    return (
      isStale &&
      earlierPass === null && (
        <Notice tone="warning" className={BAR} action={button("Show the present diff", "head")}>
          This is the diff that was reviewed, at {shortSha(headSha)}. The pull request has changed since.
        </Notice>
      )
    );
  }
  if (!since && !isStale) return null;
  const what = !since
    ? `This is the present diff, at ${shortSha(headSha)}. The AI has not reviewed it.`
    : since === "parent"
      ? `This is commit ${shortSha(headSha)} alone.`
      : `This is what changed from ${shortSha(since)} to ${shortSha(headSha)}, without what came from ${pull.baseRef}.`;
  return (
    <Notice className={BAR} action={button(isStale ? "Show the reviewed diff" : "Show all changes", null)}>
      {what} {hiddenFindings > 0 && `${plural(hiddenFindings, "finding")} cannot be shown here.`}
    </Notice>
  );
}
