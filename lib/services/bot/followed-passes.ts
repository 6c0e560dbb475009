import { db } from "@/lib/db/client";
import { Prisma, type Bot, type CheckRun } from "@/lib/db/generated/client";
import { queryManyRows } from "@/lib/db/many-rows";
import { PASS_STATUS } from "@/lib/db/pass-status";
import type { CheckFacts } from "./check-state";

/** Begins the key of each write to a check run. */
export const CHECK_KEY_PREFIX = "check.";

export interface FollowedPass extends CheckFacts {
  id: string;
  headSha: string;
  checkRun: CheckRun | null;
  pullRequestId: string;
  isOpen: boolean;
  /** A write to a check run of its pull request is under way. */
  isWriting: boolean;
}

/** Of the `Pass` named `p`. */
const DELIVERED = Prisma.sql`
  FROM "Publication" delivered
  JOIN "Outbound" o ON o."publicationId" = delivered.id AND o.position = 0 AND o.state = 'sent'
  WHERE delivered."passId" = p.id`;

/** A dry run sends nothing, so its pass gets no check run and ends none, until a person publishes it. */
const SHOWN_ON_GITHUB = Prisma.sql`(
  (SELECT "dryRun" FROM "Run" WHERE id = p."runId") IS NOT TRUE OR (SELECT true ${DELIVERED} LIMIT 1)
)`;

/** Of the `Pass` named `p`, with its `pr` and its repository `r`. A first review always waits for a person. */
const PRESENT = Prisma.sql`
  SELECT jsonb_build_object(
    'outcome', p.verdict->'outcome', 'incomplete', p.verdict->'incomplete', 'ofHead', pr."headSha" = p."headSha"
  )
  FROM "Workspace" w
  WHERE w.id = r."workspaceId" AND w.policy @> '{"keepThreadsCurrent": true}' AND p.verdict->>'outcome' IS NOT NULL AND EXISTS (
    SELECT FROM "Publication" earlier
    JOIN "Outbound" o ON o."publicationId" = earlier.id AND o.position = 0 AND o.state = 'sent'
    WHERE earlier."pullRequestId" = pr.id AND earlier."passId" IS NOT NULL
  )`;

const RUNNING_STEPS = Prisma.sql`
  SELECT nodes.node->>'title'
  FROM "Run" run, jsonb_array_elements(run.graph->'nodes') WITH ORDINALITY nodes (node, place)
  JOIN "StepRun" step ON step."runId" = p."runId" AND step.node = nodes.node->>'id' AND step.status = 'running'
  WHERE run.id = p."runId" ORDER BY place`;

/**
 * Of these pull requests, the passes whose check run may still change, oldest first. Whatever is read here, apart from
 * the running steps and `isWriting`, needs a trigger that adds a `DueCheck` when it changes.
 */
export function loadFollowedPasses(
  { workspaceId, checksSince }: Bot,
  pullRequestIds: string[],
): Promise<FollowedPass[]> {
  return queryManyRows(
    db(),
    Prisma.sql`
      SELECT p.id, ${PASS_STATUS} AS status, p."headSha", pr.id AS "pullRequestId", pr.state = 'open' AS "isOpen", c AS "checkRun",
        CASE WHEN p."publishState" IS NULL THEN ARRAY(${RUNNING_STEPS}) ELSE '{}' END AS steps,
        (SELECT outcome ${DELIVERED} ORDER BY delivered.number DESC LIMIT 1) AS published,
        (${PRESENT}) AS present,
        p.id IS DISTINCT FROM (
          SELECT p.id FROM "Pass" p WHERE p."spaceId" = s.id AND ${SHOWN_ON_GITHUB} ORDER BY p.number DESC LIMIT 1
        ) AS replaced,
        pr."baseRef" <> p."baseRef" AS "baseChanged",
        pr.state <> 'open' OR pr."headSha" <> p."headSha" AS "leftBehind",
        EXISTS (
          SELECT FROM "Note" WHERE "pullRequestId" = pr.id AND NOT ended AND starts_with(id, ${CHECK_KEY_PREFIX})
        ) AS "isWriting"
      FROM "PullRequest" pr
      JOIN "Repository" r ON r.id = pr."repositoryId" AND r."workspaceId" = ${workspaceId}
      JOIN "Space" s ON s."pullRequestId" = pr.id
      JOIN "Pass" p ON p."spaceId" = s.id
      LEFT JOIN "CheckRun" c ON c."passId" = p.id
      WHERE pr.id = ANY(${pullRequestIds}) AND (
        NOT c.settled
        OR pr.state = 'open' AND p.id = s."activePassId" AND p."createdAt" >= ${checksSince} AND ${SHOWN_ON_GITHUB}
      )
      ORDER BY p.number`,
  );
}
