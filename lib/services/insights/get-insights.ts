import { costPerAccepted, type Costs } from "@/lib/review/insights/costs";
import { INTERVALS } from "@/lib/review/insights/period";
import { tallyFindings, type FindingTallies } from "@/lib/review/insights/tally";
import { defineQuery } from "@/lib/services/use-case";
import { countFindings } from "./finding-fates";
import { tallyJuries, type JuryTally } from "./jury-tally";
import { sumPricedUsage } from "./priced-usage";
import { insightsFilterSchema, scopeOf } from "./scope";
import { timeVerdicts, type VerdictTimes } from "./verdict-times";

export interface Insights {
  findings: FindingTallies;
  costs: Costs;
  times: VerdictTimes;
  juries: JuryTally;
}

export const getInsights = defineQuery({
  permission: "read",
  input: insightsFilterSchema,
  async run({ workspaceId }, filter): Promise<Insights> {
    const scope = scopeOf(workspaceId, filter);
    const [groups, uses, times, juries] = await Promise.all([
      countFindings(scope),
      sumPricedUsage(scope),
      timeVerdicts(scope, INTERVALS[filter.period]),
      tallyJuries(scope),
    ]);
    const findings = tallyFindings(groups);
    return { findings, costs: costPerAccepted(uses, findings), times, juries };
  },
});
