import { z } from "zod";
import { db } from "@/lib/db/client";
import type { LearnedRule } from "@/lib/review/learned-rule";
import { defineQuery } from "@/lib/services/use-case";

export interface LearnedRuleView extends LearnedRule {
  owner: string;
  repo: string;
  /** Null once that finding is gone. */
  origin: { findingId: string; title: string; pullNumber: number } | null;
  createdBy: string;
  createdAt: string;
  /** To how many findings. Several reviewers' filings of one defect count once. */
  applied: number;
}

/** Newest first. With a pull request, only the rules that were learned from its findings. */
export const listLearnedRules = defineQuery({
  permission: "read",
  input: z.object({ pullRequestId: z.string().optional() }),
  async run({ workspaceId }, { pullRequestId }): Promise<LearnedRuleView[]> {
    const rows = await db().learnedRule.findMany({
      where: { repository: { workspaceId }, ...(pullRequestId && { origin: { space: { pullRequestId } } }) },
      include: {
        repository: true,
        createdBy: true,
        origin: { select: { id: true, title: true, space: { select: { pullRequest: { select: { number: true } } } } } },
        folded: { select: { id: true, mergedIntoId: true } },
      },
      orderBy: { createdAt: "desc" },
    });
    return rows.map(({ id, paths, text, repository, origin, createdBy, createdAt, folded }) => ({
      id,
      paths,
      text,
      owner: repository.owner,
      repo: repository.name,
      origin: origin && { findingId: origin.id, title: origin.title, pullNumber: origin.space.pullRequest.number },
      createdBy: createdBy.name,
      createdAt: createdAt.toISOString(),
      applied: new Set(folded.map((filing) => filing.mergedIntoId ?? filing.id)).size,
    }));
  },
});
