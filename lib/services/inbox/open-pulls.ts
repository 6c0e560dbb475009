import { db } from "@/lib/db/client";
import { Prisma } from "@/lib/db/generated/client";
import { queryManyRows } from "@/lib/db/many-rows";
import type { ListedPull } from "@/lib/review/inbox";
import type { PassStatus } from "@/lib/review/pass";
import type { Verdict } from "@/lib/review/verdict";

/** Times are in milliseconds since 1970. */
export interface OpenPull extends ListedPull {
  id: string;
  draft: boolean;
  headSha: string;
  baseRef: string;
  createdAt: number;
  updatedAt: number;
  /** The latest. */
  pass: {
    status: PassStatus;
    problem: string | null;
    headSha: string;
    baseRef: string;
    verdict: Omit<Verdict, "reasons"> | null;
    /** The verdict's words for it, where nothing was read. */
    whyUnread: string | null;
    /** When it was published, else finalized, else asked for. */
    reachedAt: number;
  } | null;
}

const milliseconds = (time: Prisma.Sql): Prisma.Sql => Prisma.sql`round(date_part('epoch', ${time}) * 1000)::bigint`;

const REACHED_AT = Prisma.sql`coalesce(
  CASE p.status WHEN 'completed' THEN (SELECT max("createdAt") FROM "Publication" WHERE "passId" = p.id) END,
  p."finalizedAt",
  p."createdAt"
)`;

export function loadOpenPulls(workspaceId: string): Promise<OpenPull[]> {
  return queryManyRows(
    db(),
    Prisma.sql`
      SELECT pr.id, r.owner, r.name AS repo, pr.number, pr.title, pr.author, pr.draft, pr."headSha", pr."headRef",
        pr."baseRef", pr.labels, pr."requestedReviewers", ${milliseconds(Prisma.sql`pr."createdAt"`)} AS "createdAt",
        ${milliseconds(Prisma.sql`pr."updatedAt"`)} AS "updatedAt",
        (
          SELECT pass FROM (
            SELECT p.status, p.problem, p."headSha", p."baseRef", nullif(p.verdict, 'null') - 'reasons' AS verdict,
              jsonb_path_query_first(p.verdict, '$ ? (@.nothingRead == true).reasons[*] ? (@.axis == "coverage").text')
                AS "whyUnread",
              ${milliseconds(REACHED_AT)} AS "reachedAt"
            FROM "Space" s JOIN "Pass" p ON p.id = s."activePassId" WHERE s."pullRequestId" = pr.id
          ) pass
        )
      FROM "Repository" r JOIN "PullRequest" pr ON pr."repositoryId" = r.id
      WHERE r."workspaceId" = ${workspaceId} AND pr.state = 'open'`,
  );
}
