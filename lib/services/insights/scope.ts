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
  const repositories = Prisma.sql`
    SELECT r.id FROM "Repository" r JOIN "Workspace" w ON w.id = r."workspaceId"
    WHERE w.id = ${workspaceId} AND NOT w."isSample" ${inRepository}`;
  const spaces = Prisma.sql`
    SELECT s.id FROM "Space" s JOIN "PullRequest" pr ON pr.id = s."pullRequestId"
    WHERE pr."repositoryId" IN (${repositories})`;
  return { workspaceId, spaces, repositories, isFiltered: repository !== "", since: periodStart(period, new Date()) };
}
