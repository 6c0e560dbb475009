import { db } from "@/lib/db/client";
import type { Interval } from "@/lib/review/insights/period";
import type { Scope } from "./scope";

export interface Timing {
  /** Every pass that began. */
  passes: number;
  /** How many of those passes were timed. */
  timed: number;
  /** In seconds; null when none was timed. */
  median: number | null;
  p90: number | null;
}

export interface VerdictTimes {
  total: Timing;
  interval: Interval;
  /** Oldest first, without the intervals in which no pass began. `start` is a day in UTC. */
  series: (Timing & { start: string })[];
}

/**
 * From the request to the verdict. An incomplete pass would flatter the figures, and a retried one would add the time
 * that it waited for a person.
 */
export async function timeVerdicts({ spaces, since }: Scope, interval: Interval): Promise<VerdictTimes> {
  const rows = await db().$queryRaw<(Timing & { start: string | null })[]>`
    SELECT to_char(start, 'YYYY-MM-DD') AS start, count(*)::int AS passes, count(seconds)::int AS timed,
      percentile_cont(0.5) WITHIN GROUP (ORDER BY seconds) AS median,
      percentile_cont(0.9) WITHIN GROUP (ORDER BY seconds) AS p90
    FROM (
      SELECT date_trunc(${interval}, p."createdAt") AS start,
        CASE WHEN run.attempt = 1 AND p.verdict->>'incomplete' = 'false'
          THEN extract(epoch FROM p."finalizedAt" - p."createdAt")::float8 END AS seconds
      FROM "Pass" p JOIN "Run" run ON run.id = p."runId"
      WHERE p."createdAt" >= ${since} AND p."spaceId" IN (${spaces})
    ) passes
    GROUP BY ROLLUP (passes.start) ORDER BY 1`;
  const { passes = 0, timed = 0, median = null, p90 = null } = rows.find(({ start }) => start === null) ?? {};
  const series = rows.flatMap(({ start, ...timing }) => (start === null ? [] : { start, ...timing }));
  return { total: { passes, timed, median, p90 }, interval, series };
}
