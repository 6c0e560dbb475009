import { db } from "@/lib/db/client";
import { Prisma } from "@/lib/db/generated/client";
import { queryManyRows } from "@/lib/db/many-rows";
import type { Involvement } from "@/lib/review/turn";
import type { Reader } from "@/lib/services/pulls/review-requests";
import type { Caller } from "@/lib/services/use-case";
import { milliseconds } from "./open-pulls";

/** By the id of each open pull request that has anything to do with the caller. */
export async function loadInvolvement(
  { workspaceId, actorId }: Caller,
  { login, names }: Reader,
): Promise<Map<string, Involvement>> {
  const rows = await queryManyRows<Involvement & { id: string }>(
    db(),
    Prisma.sql`
      WITH requested AS (
        SELECT "pullRequestId" AS id,
          json_agg(json_build_object('team', nullif(name, ${login}::text), 'at', ${milliseconds(Prisma.sql`at`)})) AS requests
        FROM "ReviewRequest" WHERE name = ANY(${names}::text[]) GROUP BY 1
      ), published AS (
        SELECT DISTINCT ON (pr.id) pr.id, b."createdAt" AS at, o.payload ->> 'commitId' AS sha
        FROM "Publication" b JOIN "PullRequest" pr ON pr.id = b."pullRequestId"
        LEFT JOIN "Outbound" o ON o."publicationId" = b.id AND o.position = 0
        WHERE b."publishedById" = ${actorId} AND b."viaToken" IS NULL AND b.status = 'published' AND pr.state = 'open'
        ORDER BY pr.id, b."createdAt" DESC
      ), asked AS (
        SELECT s."pullRequestId" AS id, p.id || '/' || run.attempt AS pass
        FROM "Space" s JOIN "Pass" p ON p.id = s."activePassId" JOIN "Run" run ON run.id = p."runId"
        WHERE run."actorId" = ${actorId} AND run.trigger IS NULL
          AND (p."publishState" IS NULL OR p."publishState" = 'awaiting_approval')
      )
      SELECT pr.id, coalesce(lower(pr.author) = ${login}::text, false) AS "isAuthor",
        coalesce(requested.requests, '[]') AS requests,
        c.digest -> 'voices' -> ${login}::text AS voice,
        CASE WHEN published.id IS NOT NULL THEN
          json_build_object('at', ${milliseconds(Prisma.sql`published.at`)}, 'sha', published.sha)
        END AS published,
        c.digest -> 'appAnsweredAt' AS "appAnsweredAt",
        asked.pass AS "askedPass",
        coalesce(mark.keys, '{}') AS done
      FROM "Repository" r
      JOIN "PullRequest" pr ON pr."repositoryId" = r.id
      LEFT JOIN "ConversationDigest" c ON c."pullRequestId" = pr.id
      LEFT JOIN "DoneMark" mark ON mark."pullRequestId" = pr.id AND mark."actorId" = ${actorId}
      LEFT JOIN requested ON requested.id = pr.id
      LEFT JOIN published ON published.id = pr.id
      LEFT JOIN asked ON asked.id = pr.id
      WHERE r."workspaceId" = ${workspaceId} AND pr.state = 'open' AND (
        coalesce(requested.id, published.id, asked.id) IS NOT NULL
        OR lower(pr.author) = ${login}::text
        OR c.digest -> 'voices' -> ${login}::text IS NOT NULL
      )`,
  );
  return new Map(rows.map((row) => [row.id, row]));
}
