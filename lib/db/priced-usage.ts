import { AppError } from "@/lib/app-error";
import { pricedUsageSchema, type PricedUsage } from "@/lib/review/cost/priced-usage";
import { runSettingsSchema } from "@/lib/review/run-settings";
import { sumUsage, type Usage } from "@/lib/review/usage";
import type { Transaction } from "./client";
import { Prisma, type Workspace } from "./generated/client";

interface Row extends Usage {
  agent: string;
  model: string;
  prices: unknown;
}

/** @param which a condition on the `AgentRun` named `a` */
export async function sumPricedUsage(tx: Transaction, which: Prisma.Sql): Promise<PricedUsage[]> {
  const rows = await tx.$queryRaw<Row[]>`
    WITH used AS MATERIALIZED (
      SELECT a."runId", a.agent, a.model, a."inputTokens", a."cachedTokens", a."cacheWriteTokens", a."outputTokens",
        a."longInputTokens", a."longCachedTokens", a."longCacheWriteTokens", a."longOutputTokens"
      FROM "AgentRun" a WHERE ${which} AND (a.turns > 0 OR a."inputTokens" > 0 OR a."outputTokens" > 0)
    ),
    runs AS MATERIALIZED (
      SELECT id, jsonb_hash_extended(settings->'prices', 0) AS prices FROM "Run" WHERE id IN (SELECT "runId" FROM used)
    ),
    sums AS (
      SELECT a.agent, a.model, min(runs.id) AS "anyRunId",
        sum(a."inputTokens")::float8 AS "inputTokens", sum(a."cachedTokens")::float8 AS "cachedTokens",
        sum(a."cacheWriteTokens")::float8 AS "cacheWriteTokens", sum(a."outputTokens")::float8 AS "outputTokens",
        sum(a."longInputTokens")::float8 AS "longInputTokens",
        sum(a."longCachedTokens")::float8 AS "longCachedTokens",
        sum(a."longCacheWriteTokens")::float8 AS "longCacheWriteTokens",
        sum(a."longOutputTokens")::float8 AS "longOutputTokens"
      FROM runs JOIN used a ON a."runId" = runs.id
      GROUP BY runs.prices, a.agent, a.model
    )
    SELECT sums.*, run.settings->'prices' AS prices FROM sums JOIN "Run" run ON run.id = sums."anyRunId"`;
  return rows.map(({ agent, model, prices, ...counts }) => ({
    agent,
    model,
    prices: runSettingsSchema.shape.prices.parse(prices ?? undefined),
    usage: sumUsage([counts]),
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

export interface WorkspaceToday extends Pick<Workspace, "policy" | "priceEdits"> {
  /** `usageToday` as one sum, which is much quicker to read. */
  total: Usage;
  /** `usageToday` of runs that have been deleted. */
  deleted: PricedUsage[];
}

/** One statement, since it runs before every request to a model. */
export async function workspaceToday(tx: Transaction, workspaceId: string): Promise<WorkspaceToday> {
  const day = startOfToday();
  const [row] = await tx.$queryRaw<WorkspaceToday[]>`
    SELECT policy, "priceEdits", (
      SELECT json_build_object(
        'inputTokens', coalesce(sum(a."inputTokens"), 0), 'cachedTokens', coalesce(sum(a."cachedTokens"), 0),
        'cacheWriteTokens', coalesce(sum(a."cacheWriteTokens"), 0), 'outputTokens', coalesce(sum(a."outputTokens"), 0)
      )
      FROM "AgentRun" a JOIN "Run" r ON r.id = a."runId" WHERE r."workspaceId" = ${workspaceId} AND a."startedAt" >= ${day}
    ) AS total, (
      SELECT coalesce(json_agg(usage), '[]') FROM "DeletedUsage" WHERE "workspaceId" = ${workspaceId} AND day = ${day}
    ) AS deleted
    FROM "Workspace" WHERE id = ${workspaceId}`;
  if (!row) throw new AppError("not_found", "This workspace has been deleted.");
  return { ...row, deleted: pricedUsageSchema.array().parse(row.deleted) };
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
