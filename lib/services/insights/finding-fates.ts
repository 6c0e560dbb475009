import { db } from "@/lib/db/client";
import { Prisma } from "@/lib/db/generated/client";
import { disputeKey, FINDING_SIDE, OBJECTION_SIDE } from "@/lib/review/disagreement";
import type { FindingGroup } from "@/lib/review/insights/tally";
import type { Scope } from "./scope";

/**
 * The one definition of accepted and dismissed: a query with a row for each finding, its merged filings folded in. A
 * ruling on a dispute counts as the dismissal or confirmation that it is shown as.
 */
function fates({ workspaceId, spaces, since }: Pick<Scope, "workspaceId" | "spaces" | "since">): Prisma.Sql {
  return Prisma.sql`
    WITH spaces AS (${spaces}),
    confirmed AS (
      SELECT DISTINCT id FROM (
        SELECT DISTINCT ON (1, o."actorId") coalesce(f."mergedIntoId", f.id) AS id, o.stance
        FROM "Opinion" o
        JOIN "Actor" a ON a.id = o."actorId" AND a.kind = 'person' AND a."workspaceId" = ${workspaceId}
        JOIN "Filing" f ON f.id = o."filingId" AND f."createdAt" >= ${since}
        WHERE o."createdAt" >= ${since}
        ORDER BY 1, o."actorId", o.sequence DESC
      ) latest WHERE stance = 'confirm'
    ),
    published AS (
      SELECT DISTINCT unnest(o."findingIds") AS id
      FROM "Outbound" o
      JOIN "Publication" p ON p.id = o."publicationId"
      JOIN "Actor" a ON a.id = p."publishedById" AND a."workspaceId" = ${workspaceId}
      WHERE o.state = 'sent' AND p."createdAt" >= ${since}
    ),
    merged AS (
      SELECT f."mergedIntoId" AS id,
        array_agg(a.key) FILTER (WHERE a.kind = 'agent') AS agents,
        array_agg(f.model) FILTER (WHERE a.kind = 'agent') AS models,
        bool_or(a.kind = 'person' OR published.id IS NOT NULL) AS endorsed
      FROM "Filing" f
      JOIN "Actor" a ON a.id = f."authorId" AND a."workspaceId" = ${workspaceId}
      LEFT JOIN published ON published.id = f.id
      WHERE f."mergedIntoId" IS NOT NULL AND f."createdAt" >= ${since}
      GROUP BY 1
    )
    SELECT f.id, f."dismissReason"::text,
      CASE WHEN a.kind = 'agent' THEN a.key || merged.agents ELSE merged.agents END AS agents,
      CASE WHEN a.kind = 'agent' THEN f.model || merged.models ELSE merged.models END AS models,
      coalesce(f.edit->>'category', f.category) AS category,
      CASE
        WHEN f.state = 'dismissed' THEN 'dismissed'
        WHEN f.state = 'resolved' THEN 'accepted'
        WHEN ruling."sideId" = ${OBJECTION_SIDE} THEN 'dismissed'
        WHEN ruling."sideId" = ${FINDING_SIDE} OR a.kind = 'person' OR merged.endorsed
          OR confirmed.id IS NOT NULL OR published.id IS NOT NULL THEN 'accepted'
        ELSE 'undecided'
      END AS fate
    FROM "Filing" f
    JOIN "Actor" a ON a.id = f."authorId"
    LEFT JOIN merged ON merged.id = f.id
    LEFT JOIN confirmed ON confirmed.id = f.id
    LEFT JOIN published ON published.id = f.id
    LEFT JOIN "Ruling" ruling ON ruling."spaceId" = f."spaceId" AND ruling.key = ${disputeKey("")} || f.id
    WHERE f."mergedIntoId" IS NULL AND f."createdAt" >= ${since} AND f."spaceId" IN (SELECT id FROM spaces)`;
}

/** The findings that agents first filed in the period. Those that only a person filed say nothing about a reviewer. */
export function countFindings(scope: Scope): Promise<FindingGroup[]> {
  return db().$queryRaw`
    SELECT agents, models, category, fate, "dismissReason", count(*)::int AS count
    FROM (${fates(scope)}) findings WHERE agents IS NOT NULL GROUP BY 1, 2, 3, 4, 5`;
}

/** For each filing of an accepted finding in these spaces, that finding's id. */
export async function acceptedFilings(workspaceId: string, spaceIds: string[]): Promise<Map<string, string>> {
  const spaces = Prisma.sql`SELECT unnest(${spaceIds}::text[]) AS id`;
  const rows = await db().$queryRaw<{ filingId: string; findingId: string }[]>`
    SELECT f.id AS "filingId", findings.id AS "findingId"
    FROM (${fates({ workspaceId, spaces, since: new Date(0) })}) findings
    JOIN "Filing" f ON coalesce(f."mergedIntoId", f.id) = findings.id AND f."spaceId" = ANY(${spaceIds})
    WHERE fate = 'accepted'`;
  return new Map(rows.map(({ filingId, findingId }) => [filingId, findingId]));
}
