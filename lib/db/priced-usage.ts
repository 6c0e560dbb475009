import { pricedUsageSchema, type PricedUsage } from "@/lib/review/cost/priced-usage";
import { runSettingsSchema } from "@/lib/review/run-settings";
import type { Usage } from "@/lib/review/usage";
import type { Transaction } from "./client";
import { Prisma } from "./generated/client";

interface Row extends Usage {
  agent: string;
  model: string;
  prices: unknown;
}

/** @param which a condition on the `AgentRun` named `a` */
export async function sumPricedUsage(tx: Transaction, which: Prisma.Sql): Promise<PricedUsage[]> {
  const rows = await tx.$queryRaw<Row[]>`
    WITH used AS MATERIALIZED (
      SELECT a."runId", a.agent, a.model, a."inputTokens", a."cachedTokens", a."cacheWriteTokens", a."outputTokens"
      FROM "AgentRun" a WHERE ${which} AND (a.turns > 0 OR a."inputTokens" > 0 OR a."outputTokens" > 0)
    ),
    runs AS MATERIALIZED (
      SELECT id, jsonb_hash_extended(settings->'prices', 0) AS prices FROM "Run" WHERE id IN (SELECT "runId" FROM used)
    ),
    sums AS (
      SELECT a.agent, a.model, min(runs.id) AS "anyRunId",
        sum(a."inputTokens")::float8 AS "inputTokens", sum(a."cachedTokens")::float8 AS "cachedTokens",
        sum(a."cacheWriteTokens")::float8 AS "cacheWriteTokens", sum(a."outputTokens")::float8 AS "outputTokens"
      FROM runs JOIN used a ON a."runId" = runs.id
      GROUP BY runs.prices, a.agent, a.model
    )
    SELECT sums.*, run.settings->'prices' AS prices FROM sums JOIN "Run" run ON run.id = sums."anyRunId"`;
  return rows.map(({ agent, model, prices, inputTokens, cachedTokens, cacheWriteTokens, outputTokens }) => ({
    agent,
    model,
    prices: runSettingsSchema.shape.prices.parse(prices ?? undefined),
    usage: { inputTokens, cachedTokens, cacheWriteTokens, outputTokens },
  }));
}

/** Midnight UTC. */
export function startOfToday(): Date {
  return new Date(new Date().setUTCHours(0, 0, 0, 0));
}

/** Of the conversations that began today, in runs that are still there. */
export function usageToday(tx: Transaction, workspaceId: string): Promise<PricedUsage[]> {
  const ofWorkspace = Prisma.sql`SELECT id FROM "Run" WHERE "workspaceId" = ${workspaceId}`;
  return sumPricedUsage(tx, Prisma.sql`a."startedAt" >= ${startOfToday()} AND a."runId" IN (${ofWorkspace})`);
}

/** The same of runs that have been deleted. */
export async function deletedUsageToday(tx: Transaction, workspaceId: string): Promise<PricedUsage[]> {
  const rows = await tx.deletedUsage.findMany({ where: { workspaceId, day: startOfToday() } });
  return rows.map(({ usage }) => pricedUsageSchema.parse(usage));
}

/** Call it before deleting these runs, so that what they spent today stays spent. */
export async function keepUsageOf(tx: Transaction, workspaceId: string, run: Prisma.RunWhereInput): Promise<void> {
  const day = startOfToday();
  const runs = await tx.agentRun.groupBy({ by: "runId", where: { run, startedAt: { gte: day } } });
  const runIds = runs.map(({ runId }) => runId);
  const uses = await sumPricedUsage(tx, Prisma.sql`a."startedAt" >= ${day} AND a."runId" = ANY(${runIds})`);
  await tx.deletedUsage.deleteMany({ where: { workspaceId, day: { lt: day } } });
  await tx.deletedUsage.createMany({ data: uses.map((usage) => ({ workspaceId, day, usage })) });
}
