import { AppError } from "@/lib/app-error";
import type { Checkout } from "@/lib/ports/checkout";
import type { EarlierPass } from "@/lib/ports/ports";
import { subtractSlices } from "@/lib/review/coverage";
import type { ChangedFile } from "@/lib/review/diff";
import type { ReviewerRole } from "@/lib/review/levels";
import type { SinceEarlier, Slice } from "@/lib/review/plan";
import { deltaOf, slicesAround, type FileDelta } from "@/lib/review/rereview/delta";
import { pairFiles } from "@/lib/review/rereview/pair-files";
import { sizeOf, whole } from "@/lib/review/slices";

/** This change against the one that an earlier pass saw, each from its own merge base. */
export interface Comparison {
  earlier: EarlierPass;
  /** Null when its commits are not to be had any more. Everything then counts as new. */
  earlierTree: Checkout | null;
  /** By current path. */
  pairs: Map<string, ChangedFile>;
  deltas: Map<string, FileDelta>;
  /** Files that the earlier change had and this one has not. */
  withdrawn: string[];
}

export async function comparePasses(earlier: EarlierPass, tree: Checkout): Promise<Comparison> {
  const opened = await openEarlier(earlier);
  const changes = await tree.changes();
  const pairs = pairFiles(opened?.changes ?? [], changes);
  const sameBase = opened?.tree.commits.mergeBaseSha === tree.commits.mergeBaseSha;
  const deltas = changes.flatMap((file) => deltaOf(pairs.get(file.path), file, sameBase) ?? []);
  const kept = new Set(pairs.values());
  return {
    earlier,
    earlierTree: opened?.tree ?? null,
    pairs,
    deltas: new Map(deltas.map((delta) => [delta.path, delta])),
    withdrawn: (opened?.changes ?? []).filter((file) => !kept.has(file)).map(({ path }) => path),
  };
}

async function openEarlier(earlier: EarlierPass): Promise<{ tree: Checkout; changes: ChangedFile[] } | null> {
  try {
    const tree = await earlier.checkout();
    return { tree, changes: await tree.changes() };
  } catch (error) {
    if (error instanceof AppError && error.code === "not_found") return null;
    throw error;
  }
}

/**
 * What each reviewer need not read again. A file that it left unfinished, or was never given, is owed whole.
 *
 * @param files those that this pass reviews
 */
export function sinceEarlier(
  { earlier, pairs, deltas, withdrawn }: Comparison,
  files: ChangedFile[],
  reviewers: ReviewerRole[],
  rereadAll: boolean,
): SinceEarlier {
  const skipped = earlier.coverage.files.filter(({ state }) => state === "skipped").map(({ path }) => path);
  const finishedBy = (role: ReviewerRole): ChangedFile[] => {
    const owed = earlier.coverage.reviewers.find((reviewer) => reviewer.role === role)?.owed;
    const unread = new Set([...skipped, ...(owed ?? []).map(({ path }) => path)]);
    return owed ? files.filter(({ path }) => pairs.has(path) && !unread.has(pairs.get(path)?.path ?? path)) : [];
  };
  const unchangedIn = (file: ChangedFile): Slice[] => {
    const delta = deltas.get(file.path);
    return subtractSlices([whole(file)], delta ? slicesAround(delta, sizeOf(file)) : []);
  };
  const finished = reviewers.map((role) => ({ role, files: finishedBy(role) }));
  const readByAll = finished.map(({ files: own }) => new Set(own));
  return {
    passNumber: earlier.number,
    headSha: earlier.headSha,
    deltas: files.flatMap(({ path }) => deltas.get(path) ?? []),
    withdrawn,
    changedButSkipped: deltas.size - files.filter(({ path }) => deltas.has(path)).length,
    settledPaths: files.filter((file) => readByAll.every((own) => own.has(file))).map(({ path }) => path),
    readers: finished.map(({ role, files: own }) => ({
      role,
      read: rereadAll ? [] : own.flatMap(unchangedIn),
      confidence: earlier.coverage.reviewers.find((reviewer) => reviewer.role === role)?.confidence ?? null,
    })),
  };
}
