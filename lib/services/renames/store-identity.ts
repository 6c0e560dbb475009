import { AppError } from "@/lib/app-error";
import { announce } from "@/lib/db/announce";
import { db, type Transaction } from "@/lib/db/client";
import type { Repository } from "@/lib/db/generated/client";
import { inAnyCase } from "@/lib/db/in-any-case";
import { cloneDir } from "@/lib/git/clone-dir";
import { removeClone } from "@/lib/git/unused-clones";
import { formatRepoRef } from "@/lib/github/references";
import type { RepositoryInfo } from "@/lib/github/types";
import { hasSameName } from "@/lib/services/repositories";
import { lockWorkspace } from "@/lib/services/workspaces/lock-workspace";
import { lockIfIdle, mergeRepositories } from "./merge-repositories";
import { giveUpName, renameRepository } from "./rename";

/** Twins with thousands of pull requests take longer to merge than a transaction usually may. */
const PATIENTLY = { timeout: 10 * 60_000 };

interface Stored {
  repository: Repository;
  /** Those that still had its name here, and have lost it. */
  displaced: Repository[];
}

export function hostOf({ htmlUrl }: { htmlUrl: string }): string | undefined {
  return URL.parse(htmlUrl)?.host;
}

/** Whether `info`, which GitHub gave for this row's name, is the repository that the row has been about. */
export async function isSameRepository(tx: Transaction, row: Repository, info: RepositoryInfo): Promise<boolean> {
  // Ids say nothing across hosts, and a connection that was moved to another keeps its repositories by name.
  if (hostOf(row) !== hostOf(info)) return true;
  if (row.hostId !== null) return row.hostId === info.hostId;
  // Without an id, only age tells. Neither sign does alone: our clock may be wrong, and an import brings old pull requests.
  const createdAt = new Date(info.createdAt ?? 0);
  if (createdAt <= row.createdAt) return true;
  return (await tx.pullRequest.count({ where: { repositoryId: row.id, createdAt: { lt: createdAt } } })) === 0;
}

/**
 * Leaves one row with this id and this name, and no other that answers to the name.
 *
 * @param knownId a row that is known to be about it, whatever it is called
 */
export async function storeIdentity(workspaceId: string, info: RepositoryInfo, knownId?: string): Promise<Stored> {
  const { hostId, owner, name, htmlUrl } = info;
  const mergedIds: string[] = [];
  const stored = await db().$transaction(async (tx): Promise<Stored> => {
    await lockWorkspace(tx, workspaceId);
    const { own, displaced } = await sortRows(tx, workspaceId, info, knownId);
    const [oldest, ...twins] = own;
    const known = own.find(({ id }) => id === knownId);
    if (knownId && !known) throw new AppError("not_found", `${formatRepoRef(info)} is no longer in this workspace.`);
    // Running work holds the ids of their rows, so twins wait for a later sync.
    if (oldest && twins.length > 0 && !(await lockIfIdle(tx, own)))
      return { repository: known ?? own.find((row) => hasSameName(row, info)) ?? oldest, displaced: [] };

    const parked: Repository[] = [];
    for (const other of displaced) parked.push(await giveUpName(tx, other));
    const identity = { hostId, htmlUrl, identifiedAt: new Date() };
    if (!oldest || !hasSameName(oldest, info)) await dropFormerName(tx, workspaceId, formatRepoRef(info));
    if (!oldest) {
      const data = { workspaceId, owner, name, watched: false, ...identity };
      return { repository: await tx.repository.create({ data }), displaced: parked };
    }
    let row = oldest;
    for (const twin of twins) {
      row = await mergeRepositories(tx, row, twin, info);
      mergedIds.push(twin.id);
    }
    if (!hasSameName(row, info)) await renameRepository(tx, row, info);
    if (twins.length > 0 || !hasSameName(row, info)) await announce(tx, workspaceId);
    return { repository: await tx.repository.update({ where: { id: row.id }, data: identity }), displaced: parked };
  }, PATIENTLY);
  for (const id of mergedIds) await removeClone(cloneDir(id));
  return stored;
}

/** Oldest first. */
async function sortRows(
  tx: Transaction,
  workspaceId: string,
  info: RepositoryInfo,
  knownId: string | undefined,
): Promise<{ own: Repository[]; displaced: Repository[] }> {
  const named = { owner: inAnyCase(info.owner), name: inAnyCase(info.name) };
  const rows = await tx.repository.findMany({
    where: { workspaceId, OR: [{ hostId: info.hostId }, named, { id: knownId ?? "" }] },
    orderBy: { createdAt: "asc" },
  });
  const [own, displaced]: [Repository[], Repository[]] = [[], []];
  for (const row of rows) {
    const hasName = formatRepoRef(row).toLowerCase() === formatRepoRef(info).toLowerCase();
    if (row.id === knownId) own.push(row);
    else if (hasName) ((await isSameRepository(tx, row, info)) ? own : displaced).push(row);
    else if (hostOf(row) === hostOf(info)) own.push(row);
    else await tx.repository.update({ where: { id: row.id }, data: { hostId: null } });
  }
  return { own, displaced };
}

async function dropFormerName(tx: Transaction, workspaceId: string, fullName: string): Promise<void> {
  await tx.$executeRaw`
    UPDATE "Repository" SET "formerNames" = array_remove("formerNames", lower(${fullName}))
    WHERE "workspaceId" = ${workspaceId} AND lower(${fullName}) = ANY("formerNames")`;
}
