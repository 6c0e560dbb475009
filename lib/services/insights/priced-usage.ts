import { db } from "@/lib/db/client";
import type { PricedUsage } from "@/lib/review/insights/costs";
import { runSettingsSchema } from "@/lib/review/run-settings";
import type { Usage } from "@/lib/review/usage";
import type { Scope } from "./scope";

interface Row extends Usage {
  agent: string;
  model: string;
  prices: unknown;
}

/** Of every pass that began in the period, failed and cancelled ones too: they were paid for. */
export async function sumPricedUsage({ spaces, since }: Scope): Promise<PricedUsage[]> {
  const rows = await db().$queryRaw<Row[]>`
    WITH runs AS MATERIALIZED (
      SELECT run.id, jsonb_hash_extended(run.settings->'prices', 0) AS prices
      FROM "Pass" p JOIN "Run" run ON run.id = p."runId"
      WHERE p."createdAt" >= ${since} AND p."spaceId" IN (${spaces})
    ),
    sums AS (
      SELECT a.agent, a.model, min(runs.id) AS "anyRunId",
        sum(a."inputTokens")::float8 AS "inputTokens", sum(a."cachedTokens")::float8 AS "cachedTokens",
        sum(a."cacheWriteTokens")::float8 AS "cacheWriteTokens", sum(a."outputTokens")::float8 AS "outputTokens"
      FROM runs JOIN "AgentRun" a ON a."runId" = runs.id
      WHERE a.turns > 0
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
