import { announce } from "@/lib/db/announce";
import type { Transaction } from "@/lib/db/client";
import type { Repository } from "@/lib/db/generated/client";
import { formatRepoRef } from "@/lib/github/references";
import type { RepoRef } from "@/lib/github/types";
import { triggerRuleSchema } from "@/lib/review/pipelines/trigger";
import { recordEvent } from "@/lib/services/events";

const suffixOf = ({ id }: Repository): string => `.former-${id.slice(-6)}`;

/** What GitHub last called it, which differs from its name here once it has given that up. */
export function lastRealName(repository: Repository): string {
  return formatRepoRef(repository).replace(suffixOf(repository), "");
}

export async function renameRepository(
  tx: Transaction,
  repository: Repository,
  { owner, name }: RepoRef,
): Promise<void> {
  const { id, workspaceId } = repository;
  const [from, to] = [lastRealName(repository), formatRepoRef({ owner, name })];
  await tx.repository.update({
    where: { id },
    data: { owner, name, formerNames: formerNamesOf([repository], to), etag: null },
  });
  await renameInTriggers(tx, repository, to);
  if (from !== to) await recordEvent(tx, { workspaceId, actorId: null }, "repository.renamed", id, { from, to });
}

/** Every name that leads to one of these, but for `presentName`. */
export function formerNamesOf(repositories: Repository[], presentName: string): string[] {
  const names = repositories.flatMap((it) =>
    lastRealName(it) === formatRepoRef(it) ? [...it.formerNames, formatRepoRef(it).toLowerCase()] : it.formerNames,
  );
  return [...new Set(names)].filter((name) => name !== presentName.toLowerCase());
}

/**
 * For one whose name another repository has taken. Until GitHub tells its own, it has a name that leads to its reviews
 * here and to nothing there.
 */
export async function giveUpName(tx: Transaction, repository: Repository): Promise<Repository> {
  const name = repository.name.slice(0, 80) + suffixOf(repository);
  await renameInTriggers(tx, repository, `${repository.owner}/${name}`);
  await announce(tx, repository.workspaceId);
  return tx.repository.update({ where: { id: repository.id }, data: { name, etag: null, nextSyncAt: new Date() } });
}

/** A trigger that names a repository, to include or to exclude it, means that one. A glob is about names, and stays. */
export async function renameInTriggers(tx: Transaction, repository: Repository, to: string): Promise<void> {
  const from = formatRepoRef(repository).toLowerCase();
  const namesIt = (pattern: string): boolean => pattern.replace(/^!?@?/, "").toLowerCase() === from;
  for (const { id, rule: stored } of await tx.trigger.findMany({ where: { workspaceId: repository.workspaceId } })) {
    const rule = triggerRuleSchema.parse(stored);
    if (!rule.repositories.some(namesIt)) continue;
    const renamed = rule.repositories.map((it) => (namesIt(it) ? `${it.startsWith("!") ? "!" : ""}${to}` : it));
    await tx.trigger.updateMany({ where: { id }, data: { rule: { ...rule, repositories: [...new Set(renamed)] } } });
  }
}
