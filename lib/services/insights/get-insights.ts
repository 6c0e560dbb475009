import { db } from "@/lib/db/client";
import { Prisma } from "@/lib/db/generated/client";
import { sumPricedUsage } from "@/lib/db/priced-usage";
import { withMissingPrices, type PricedUsage } from "@/lib/review/cost/priced-usage";
import { costPerAccepted, type Costs } from "@/lib/review/insights/costs";
import { INTERVALS } from "@/lib/review/insights/period";
import { tallyFindings, type FindingTallies } from "@/lib/review/insights/tally";
import { editedPricesOf } from "@/lib/services/settings/prices";
import { defineQuery } from "@/lib/services/use-case";
import { countFindings } from "./finding-fates";
import { tallyJuries, type JuryTally } from "./jury-tally";
import { insightsFilterSchema, scopeOf, type Scope } from "./scope";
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
      usageOfPasses(scope),
      timeVerdicts(scope, INTERVALS[filter.period]),
      tallyJuries(scope),
    ]);
    const findings = tallyFindings(groups);
    return { findings, costs: costPerAccepted(uses, findings), times, juries };
  },
});

/** Of every pass that began in the period, failed and cancelled ones too: they were paid for. */
async function usageOfPasses({ workspaceId, spaces, since }: Scope): Promise<PricedUsage[]> {
  const runs = Prisma.sql`SELECT "runId" FROM "Pass" WHERE "createdAt" >= ${since} AND "spaceId" IN (${spaces})`;
  const [uses, workspace] = await Promise.all([
    sumPricedUsage(db(), Prisma.sql`a."runId" IN (${runs})`),
    db().workspace.findUniqueOrThrow({ where: { id: workspaceId } }),
  ]);
  return withMissingPrices(uses, editedPricesOf(workspace));
}
