import { db } from "@/lib/db/client";
import { Prisma, type Bot, type CheckRun } from "@/lib/db/generated/client";
import { queryManyRows } from "@/lib/db/many-rows";
import type { CheckFacts } from "./check-state";

/** Begins the key of each write to a check run. */
export const CHECK_KEY_PREFIX = "check.";

export interface FollowedPass extends CheckFacts {
  id: string;
  headSha: string;
  checkRun: CheckRun | null;
  pullRequestId: string;
  isOpen: boolean;
}

/** Of the `Pass` named `p`. */
const DELIVERED = Prisma.sql`
  FROM "Publication" delivered
  JOIN "Outbound" o ON o."publicationId" = delivered.id AND o.position = 0 AND o.state = 'sent'
  WHERE delivered."passId" = p.id`;

/** A dry run sends nothing, so its pass gets no check run and ends none, until a person publishes it. */
const SHOWN_ON_GITHUB = Prisma.sql`(
  (SELECT "dryRun" FROM "PipelineRun" WHERE "runId" = p."runId") IS NOT TRUE OR (SELECT true ${DELIVERED} LIMIT 1)
)`;

const RUNNING_STEPS = Prisma.sql`
  SELECT nodes.node->>'title'
  FROM "Run" run, jsonb_array_elements(run.graph->'nodes') WITH ORDINALITY nodes (node, place)
  JOIN "StepRun" step ON step."runId" = p."runId" AND step.node = nodes.node->>'id' AND step.status = 'running'
  WHERE run.id = p."runId" ORDER BY place`;

/**
 * The passes whose check run may still change, oldest first, but none of a pull request for which a write to a check
 * run is under way. There is one for each open pull request, so they are read in a single query.
 */
export function loadFollowedPasses({ workspaceId, checksSince }: Bot): Promise<FollowedPass[]> {
  return queryManyRows(
    db(),
    Prisma.sql`
      WITH followed AS (
        SELECT "passId" AS id FROM "CheckRun" WHERE NOT settled
        UNION
        SELECT p.id FROM "Repository" r
        JOIN "PullRequest" pr ON pr."repositoryId" = r.id AND pr.state = 'open'
        JOIN "Space" s ON s."pullRequestId" = pr.id
        JOIN "Pass" p ON p.id = s."activePassId" AND p."createdAt" >= ${checksSince}
        WHERE r."workspaceId" = ${workspaceId} AND ${SHOWN_ON_GITHUB}
      )
      SELECT p.id, p.status, p."headSha", pr.id AS "pullRequestId", pr.state = 'open' AS "isOpen",
        (SELECT c FROM "CheckRun" c WHERE c."passId" = p.id) AS "checkRun",
        CASE WHEN p.status IN ('requested', 'in_progress') THEN ARRAY(${RUNNING_STEPS}) ELSE '{}' END AS steps,
        (SELECT outcome ${DELIVERED} ORDER BY delivered.number DESC LIMIT 1) AS published,
        p.id IS DISTINCT FROM (
          SELECT p.id FROM "Pass" p WHERE p."spaceId" = s.id AND ${SHOWN_ON_GITHUB} ORDER BY p.number DESC LIMIT 1
        ) AS replaced,
        pr."baseRef" <> p."baseRef" AS "baseChanged",
        pr.state <> 'open' OR pr."headSha" <> p."headSha" AS "leftBehind"
      FROM followed JOIN "Pass" p USING (id)
      JOIN "Space" s ON s.id = p."spaceId"
      JOIN "PullRequest" pr ON pr.id = s."pullRequestId"
      JOIN "Repository" r ON r.id = pr."repositoryId" AND r."workspaceId" = ${workspaceId}
      WHERE NOT EXISTS (
        SELECT FROM "Note" WHERE "pullRequestId" = pr.id AND NOT ended AND starts_with(id, ${CHECK_KEY_PREFIX})
      )
      ORDER BY p.number`,
  );
}
