"use client";

import { memo, type ReactNode } from "react";
import { AsideSection } from "@/components/pull/aside-section";
import { Questions } from "@/components/questions/questions";
import { Fold } from "@/components/ui/fold";
import { Paged } from "@/components/ui/paged";
import { RelativeTime } from "@/components/ui/relative-time";
import { isReviewing } from "@/lib/review/pass";
import { sumUsage } from "@/lib/review/usage";
import type { CoverageView, ReviewView } from "@/lib/services/reviews/get-review";
import { plural, shortSha } from "@/lib/util/format";
import { AddReviewers } from "./add-reviewers";
import { AgentList } from "./agent-list";
import { labelOf, tokenCount } from "./labels";
import { ReadingOrder } from "./reading-order";
import { SpendSection } from "./spend-section";

/** None of what triage changes, so that a triage key renders none of this. */
type ReviewAsideProps = Pick<ReviewView, "pass" | "coverage" | "agentRuns" | "ruleFiles" | "cohorts" | "spend">;

export const ReviewAside = memo(function ReviewAside(review: ReviewAsideProps): ReactNode {
  const { pass, coverage, agentRuns, ruleFiles, cohorts } = review;
  const hasOrder = cohorts.flatMap(({ paths }) => paths).length > 1;
  const { inputTokens, outputTokens } = sumUsage(agentRuns);
  return (
    <>
      {hasOrder && <ReadingOrder cohorts={cohorts} />}
      <AsideSection title="Questions">
        <Questions />
      </AsideSection>
      <AsideSection title="Agents" note={tokenCount(inputTokens + outputTokens)}>
        <AgentList review={review} />
        <AddReviewers review={review} />
      </AsideSection>
      {coverage && !isReviewing(pass.status) && <Coverage coverage={coverage} />}
      {ruleFiles.length > 0 && <Rules files={ruleFiles} baseRef={pass.baseRef} />}
      <SpendSection spend={review.spend} />
      <p className="px-4 py-3 text-xs/5 text-muted sm:px-5">
        Pass {pass.number} · {pass.level} · <span className="font-mono">{shortSha(pass.headSha)}</span>
        <br />
        Started by {pass.requestedBy} <RelativeTime date={pass.createdAt} />
      </p>
    </>
  );
});

function Rules({ files, baseRef }: { files: string[]; baseRef: string }): ReactNode {
  return (
    <AsideSection title="Rules" note={`From ${baseRef}`}>
      <Paged items={files} first={5} className="font-mono text-xs/5 wrap-anywhere">
        {(file) => <li key={file}>{file}</li>}
      </Paged>
    </AsideSection>
  );
}

function Coverage({ coverage: { files } }: { coverage: CoverageView }): ReactNode {
  const groups = (["unreviewed", "skipped", "reviewed"] as const).map((state) => ({
    state,
    members: files.filter((file) => file.state === state).sort((a, b) => Number(!a.note) - Number(!b.note)),
  }));
  const reviewed = files.filter(({ state }) => state === "reviewed").length;
  return (
    <AsideSection title="Coverage" note={`${reviewed.toLocaleString("en-US")} of ${plural(files.length, "file")}`}>
      {groups.map(
        ({ state, members }) =>
          members.length > 0 && (
            <Fold
              key={state}
              defaultOpen={state !== "reviewed" || members.some(({ note }) => note)}
              summary={
                <span className={state === "unreviewed" ? "text-warning" : undefined}>
                  {labelOf(state)} <span className="tabular-nums">({members.length.toLocaleString("en-US")})</span>
                </span>
              }
            >
              <Paged items={members} first={8} className="mb-1.5 pl-5.5 text-xs/5">
                {({ path, reason, note }) => (
                  <li key={path} className="flex flex-wrap justify-between gap-x-3">
                    <span className="font-mono wrap-anywhere">{path}</span>{" "}
                    <span className="text-muted">{reason ?? note}</span>
                  </li>
                )}
              </Paged>
            </Fold>
          ),
      )}
    </AsideSection>
  );
}
