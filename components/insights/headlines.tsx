import type { ReactNode } from "react";
import { formatCost } from "@/lib/review/cost/prices";
import { acceptanceRate, sizeOf } from "@/lib/review/insights/tally";
import type { Insights } from "@/lib/services/insights/get-insights";
import { plural } from "@/lib/util/format";
import { formatCount, formatDuration, formatPerAccepted, formatShare } from "./figures";

export function Headlines({ insights: { findings, costs, times, juries } }: { insights: Insights }): ReactNode {
  const { accepted, dismissed, undecided } = findings.total;
  const unpriced = costs.byModel.filter(({ spent }) => spent === null).map(({ name }) => name);
  return (
    <dl className="grid grid-cols-2 gap-px overflow-hidden rounded-lg border bg-line *:last:col-span-2 md:grid-cols-3 xl:grid-cols-5 xl:*:last:col-span-1">
      <Headline name="Findings" value={formatCount(sizeOf(findings.total))}>
        In {plural(times.total.passes, "review")}; {formatCount(undecided)} undecided
      </Headline>
      <Headline name="Accepted" value={formatShare(acceptanceRate(findings.total))}>
        {formatCount(accepted)} of {formatCount(accepted + dismissed)} decided
      </Headline>
      <Headline name="Cost per accepted finding" value={formatPerAccepted(costs.total)}>
        {unpriced.length > 0
          ? `No price for ${unpriced.join(", ")}`
          : `${formatCost(costs.total.spent)} for ${formatCount(accepted)} accepted`}
      </Headline>
      <Headline name="Median time to verdict" value={formatDuration(times.total.median)}>
        {times.total.timed === 0
          ? "No review was complete at its first attempt"
          : `p90 ${formatDuration(times.total.p90)}, of ${plural(times.total.timed, "review")}`}
      </Headline>
      <Headline
        name="Jury changed the direction"
        value={formatShare(juries.decided > 0 ? juries.changedDirection / juries.decided : null)}
      >
        {juries.decided === 0
          ? "No jury has decided yet"
          : `${formatCount(juries.changedDirection)} of ${plural(juries.decided, "jury", "juries")}; ${formatCount(juries.unanimous)} unanimous`}
      </Headline>
    </dl>
  );
}

function Headline({ name, value, children }: { name: string; value: string; children: ReactNode }): ReactNode {
  return (
    <div className="bg-canvas px-4 py-3">
      <dt className="text-muted">{name}</dt>
      <dd className="mt-1 text-2xl font-semibold tabular-nums">{value}</dd>
      <dd className="mt-1 text-xs wrap-anywhere text-muted">{children}</dd>
    </div>
  );
}
