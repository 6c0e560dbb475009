import type { ReactNode } from "react";
import { labelOf } from "@/components/review/labels";
import type { Insights } from "@/lib/services/insights/get-insights";
import { CostCard, DismissalCard, FateCard } from "./breakdowns";
import { Headlines } from "./headlines";
import { VerdictTimeCard } from "./verdict-time-card";

export function Dashboard({ insights }: { insights: Insights }): ReactNode {
  const { findings, costs, times } = insights;
  return (
    <>
      <Headlines insights={insights} />
      <p className="max-w-4xl text-muted">
        A finding is <strong className="font-medium text-fg">accepted</strong> when a person confirmed, resolved or
        published it, or a check found it fixed, and it is not dismissed. Agents agreeing with each other is not enough.
        A finding that several filed counts once in the totals, and once for each agent and model that filed it.
      </p>
      <div className="grid gap-4 xl:grid-cols-2">
        <FateCard subject="Agent" tallies={findings.byAgent} />
        <FateCard subject="Model" tallies={findings.byModel} />
        <FateCard subject="Category" tallies={findings.byCategory} nameOf={labelOf} />
        <DismissalCard tallies={findings.byDismissReason} total={findings.total.dismissed} />
        <CostCard subject="Agent" costs={costs.byAgent} />
        <CostCard subject="Model" costs={costs.byModel} />
      </div>
      <VerdictTimeCard times={times} />
    </>
  );
}
