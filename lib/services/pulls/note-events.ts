import { env } from "@/lib/config/env";
import type { Transaction } from "@/lib/db/client";
import type { PullRequest, Repository } from "@/lib/db/generated/client";
import { formatRepoRef } from "@/lib/github/references";
import { admits, fires, triggerRuleSchema } from "@/lib/review/pipelines/trigger";

export interface PullChange {
  before: PullRequest | undefined;
  after: PullRequest;
}

/**
 * Notes the runs that these changes call for, in the transaction that stores them. So a poll and a webhook lead to the same,
 * and no crash loses an event. Each push puts its pull request's run off again, which makes one run of a burst.
 */
export async function noteEvents(tx: Transaction, repository: Repository, changes: PullChange[]): Promise<void> {
  const triggers = await tx.trigger.findMany({ where: { workspaceId: repository.workspaceId, nextAt: null } });
  const notedAt = new Date();
  for (const { id: triggerId, rule: stored, createdAt } of triggers) {
    const rule = triggerRuleSchema.parse(stored);
    const quietMs = rule.event === "pushed" ? env("CONTROL_CENTER_PUSH_QUIET_SECONDS") * 1000 : 0;
    for (const { before, after } of changes) {
      if (!fires(rule, createdAt, before, after) || !admits(rule, formatRepoRef(repository), after)) continue;
      await noteFiring(tx, { triggerId, repositoryId: repository.id, pullRequestId: after.id }, notedAt, quietMs);
    }
  }
}

/** The firings of one change share `notedAt`. */
export async function noteFiring(
  tx: Transaction,
  firing: { triggerId: string; repositoryId: string | null; pullRequestId: string | null },
  notedAt: Date,
  quietMs = 0,
): Promise<void> {
  const id = `${firing.triggerId}:${firing.pullRequestId ?? firing.repositoryId}`;
  const times = { notedAt, dueAt: new Date(notedAt.getTime() + quietMs) };
  await tx.firing.upsert({ where: { id }, create: { id, ...firing, ...times }, update: times });
}
