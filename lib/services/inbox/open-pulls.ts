import { db } from "@/lib/db/client";
import { Prisma } from "@/lib/db/generated/client";
import { queryManyRows } from "@/lib/db/many-rows";
import { PASS_STATUS } from "@/lib/db/pass-status";
import type { LatestPass, ListedPull } from "@/lib/review/inbox";

/** Just enough to filter, group and sort it, since all of them are read. Times are in milliseconds since 1970. */
export interface OpenPull {
  id: string;
  number: number;
  headSha: string;
  baseRef: string;
  createdAt: number;
  updatedAt: number;
  /** Null unless there is a filter to match. */
  listed: ListedPull | null;
  /** `reachedAt` is when it was published, else finalized, else asked for. */
  pass: (LatestPass & { reachedAt: number }) | null;
}

export const milliseconds = (time: Prisma.Sql): Prisma.Sql =>
  Prisma.sql`round(date_part('epoch', ${time}) * 1000)::bigint`;

const REACHED_AT = Prisma.sql`coalesce(
  CASE p."publishState" WHEN 'completed' THEN (SELECT max("createdAt") FROM "Publication" WHERE "passId" = p.id) END,
  p."finalizedAt",
  p."createdAt"
)`;

export function loadOpenPulls(workspaceId: string, isFiltered: boolean): Promise<OpenPull[]> {
  return queryManyRows(
    db(),
    Prisma.sql`
      SELECT pr.id, pr.number, pr."headSha", pr."baseRef", ${milliseconds(Prisma.sql`pr."createdAt"`)} AS "createdAt",
        ${milliseconds(Prisma.sql`pr."updatedAt"`)} AS "updatedAt",
        (
          SELECT listed FROM (
            SELECT r.owner, r.name AS repo, pr.number, pr.title, pr.author, pr."headRef", pr.labels
          ) listed WHERE ${isFiltered}
        ),
        (
          SELECT pass FROM (
            SELECT ${PASS_STATUS} AS status, p."headSha", p."baseRef", ${milliseconds(REACHED_AT)} AS "reachedAt",
              CASE p."publishState" WHEN 'awaiting_approval' THEN nullif(p.verdict, 'null') - '{reasons,counts}'::text[] END AS verdict
          ) pass WHERE p.id IS NOT NULL
        )
      FROM "Repository" r
      JOIN "PullRequest" pr ON pr."repositoryId" = r.id
      LEFT JOIN "Space" s ON s."pullRequestId" = pr.id
      LEFT JOIN "Pass" p ON p.id = s."activePassId"
      WHERE r."workspaceId" = ${workspaceId} AND pr.state = 'open'`,
  );
}
