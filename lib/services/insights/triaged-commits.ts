import { db } from "@/lib/db/client";
import type { Scope } from "./scope";

export interface TriagedCommit {
  spaceId: string;
  /** `owner/name` */
  repository: string;
  number: number;
  /** As the reviewers saw it, and redacted. */
  title: string;
  mergeBaseSha: string;
  headSha: string;
  /** The latest first. */
  passIds: string[];
  /** A person published a review of it that had read everything. */
  publishedComplete: boolean;
}

/** The reviewed commits on which a person triaged a finding or published a review, newest first. */
export function findTriagedCommits({ workspaceId, spaces, since }: Scope, limit: number): Promise<TriagedCommit[]> {
  return db().$queryRaw`
    WITH touched AS (
      SELECT DISTINCT e.data->>'passId' AS id
      FROM "Event" e JOIN "Actor" a ON a.id = e."actorId" AND a.kind = 'person'
      WHERE e."workspaceId" = ${workspaceId} AND e."createdAt" >= ${since}
        AND (e.type LIKE 'finding.%' OR e.type LIKE 'disagreement.%')
    ),
    published AS (
      SELECT "passId" AS id, bool_or(NOT incomplete) AS complete
      FROM "Publication" WHERE status = 'published' AND "createdAt" >= ${since} GROUP BY 1
    ),
    commits AS (
      SELECT p."spaceId", p."headSha", array_agg(p.id ORDER BY p.number DESC) AS "passIds", max(p."createdAt") AS at,
        coalesce(bool_or(published.complete AND p.verdict->>'nothingRead' = 'false'), false) AS "publishedComplete"
      FROM "Pass" p LEFT JOIN touched USING (id) LEFT JOIN published USING (id)
      WHERE p."createdAt" >= ${since} AND p."mergeBaseSha" IS NOT NULL AND p."spaceId" IN (${spaces})
      GROUP BY 1, 2 HAVING count(touched.id) + count(published.id) > 0
      ORDER BY at DESC LIMIT ${limit}
    )
    SELECT c."spaceId", c."headSha", c."passIds", c."publishedComplete", p."mergeBaseSha", pr.number,
      r.owner || '/' || r.name AS repository, run.settings->>'title' AS title
    FROM commits c
    JOIN "Pass" p ON p.id = c."passIds"[1]
    JOIN "Run" run ON run.id = p."runId"
    JOIN "Space" s ON s.id = c."spaceId"
    JOIN "PullRequest" pr ON pr.id = s."pullRequestId"
    JOIN "Repository" r ON r.id = pr."repositoryId"
    ORDER BY c.at DESC`;
}
