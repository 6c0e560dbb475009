import { z } from "zod";
import { Prisma } from "@/lib/db/generated/client";
import { DEFAULT_PERIOD, PERIODS, periodStart } from "@/lib/review/insights/period";

export const insightsFilterSchema = z.object({
  period: z.enum(PERIODS).default(DEFAULT_PERIOD),
  /** `owner/name`; empty for all. */
  repository: z.string().max(200).default(""),
});
export type InsightsFilter = z.infer<typeof insightsFilterSchema>;

/** What the figures are about. */
export interface Scope {
  workspaceId: string;
  /** A query for the workspace's id, which finds nothing if the workspace does not count. */
  workspace: Prisma.Sql;
  /** A query for the ids of the review spaces that count. */
  spaces: Prisma.Sql;
  /** The same for the repositories. */
  repositories: Prisma.Sql;
  /** One repository was chosen. */
  isFiltered: boolean;
  since: Date;
}

/** The sample's reviews are scripted, so none of its spaces ever counts. */
export function scopeOf(workspaceId: string, { period, repository }: InsightsFilter): Scope {
  const inRepository = repository
    ? Prisma.sql`AND lower(${repository}) = ANY(r."formerNames" || lower(r.owner || '/' || r.name))`
    : Prisma.empty;
  const workspace = Prisma.sql`SELECT id FROM "Workspace" WHERE id = ${workspaceId} AND NOT "isSample"`;
  const repositories = Prisma.sql`SELECT r.id FROM "Repository" r WHERE r."workspaceId" IN (${workspace}) ${inRepository}`;
  const spaces = Prisma.sql`
    SELECT s.id FROM "Space" s JOIN "PullRequest" pr ON pr.id = s."pullRequestId"
    WHERE pr."repositoryId" IN (${repositories})`;
  return {
    workspaceId,
    workspace,
    spaces,
    repositories,
    isFiltered: repository !== "",
    since: periodStart(period, new Date()),
  };
}
