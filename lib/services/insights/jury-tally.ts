import { db } from "@/lib/db/client";
import type { Scope } from "./scope";

export interface JuryTally {
  /** Juries that reached a result on a stance. */
  decided: number;
  changedDirection: number;
  unanimous: number;
}

export async function tallyJuries({ workspace, repositories, isFiltered, since }: Scope): Promise<JuryTally> {
  const [tally] = await db().$queryRaw<JuryTally[]>`
    SELECT count(*)::int AS decided,
      count(*) FILTER (WHERE e.data->>'changed_direction' = 'true')::int AS "changedDirection",
      count(*) FILTER (WHERE e.data->>'consensus_level' = 'strong')::int AS unanimous
    FROM "Event" e
    WHERE e."workspaceId" IN (${workspace}) AND e.type = 'jury_verdict' AND e."createdAt" >= ${since}
      AND e.data->>'changed_direction' IS NOT NULL AND (NOT ${isFiltered} OR e.data->>'repositoryId' IN (${repositories}))`;
  return tally ?? { decided: 0, changedDirection: 0, unanimous: 0 };
}
