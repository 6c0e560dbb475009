import { AppError } from "@/lib/app-error";
import type { Checkout } from "@/lib/ports/checkout";
import type { EarlierPass } from "@/lib/ports/ports";
import type { ReviewerCoverage } from "@/lib/review/coverage";
import type { ChangedFile } from "@/lib/review/diff";
import type { ReviewerRole } from "@/lib/review/levels";
import type { FileDelta, SinceEarlier, Slice } from "@/lib/review/plan";
import { deltaOf, slicesAround } from "@/lib/review/rereview/delta";
import { pairFiles } from "@/lib/review/rereview/pair-files";
import { sizeOf, subtractSlices, whole } from "@/lib/review/slices";

/** This change against the one that an earlier pass saw, each from its own merge base. */
export interface Comparison {
  earlier: EarlierPass;
  /** Null when its commits are not to be had any more. Everything then counts as new. */
  earlierTree: Checkout | null;
  /** By current path. */
  pairs: Map<string, ChangedFile>;
  deltas: Map<string, FileDelta>;
  /** Files that the author took out of the change. */
  withdrawn: string[];
}

export async function comparePasses(earlier: EarlierPass, tree: Checkout): Promise<Comparison> {
  const opened = await openEarlier(earlier);
  const changes = await tree.changes();
  const pairs = pairFiles(opened?.changes ?? [], changes);
  const sameBase = opened?.tree.commits.mergeBaseSha === tree.commits.mergeBaseSha;
  const deltas = changes.flatMap((file) => deltaOf(pairs.get(file.path), file, sameBase) ?? []);
  const kept = new Set(pairs.values());
  const left = opened?.changes.filter((file) => !kept.has(file)) ?? [];
  return {
    earlier,
    earlierTree: opened?.tree ?? null,
    pairs,
    deltas: new Map(deltas.map((delta) => [delta.path, delta])),
    withdrawn: opened && !sameBase ? await takenOut(left, opened.tree, tree) : left.map(({ path }) => path),
  };
}

/** Null where the file does not exist at the head, or cannot be read. */
export async function textAt(tree: Checkout | null, path: string): Promise<string | null> {
  try {
    return (await tree?.readFile(path, "head")) ?? null;
  } catch (error) {
    if (error instanceof AppError && error.code !== "upstream") return null;
    throw error;
  }
}

/** A file also leaves the change when the base branch gains the same edit, and then reads as it did before. */
async function takenOut(left: ChangedFile[], earlierTree: Checkout, tree: Checkout): Promise<string[]> {
  const paths: string[] = [];
  for (const { path } of left) {
    const [before, after] = await Promise.all([textAt(earlierTree, path), textAt(tree, path)]);
    if (before !== after) paths.push(path);
  }
  return paths;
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
 * What each reviewer need not read again. A file that it left unfinished, or was never given, is owed whole. So is
 * one that was read together with a withdrawn file: it may have relied on that, and no line of the diff shows the loss.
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
  const gone = new Set(withdrawn);
  const bereft = earlier.cohorts.flatMap(({ paths }) => (paths.some((path) => gone.has(path)) ? paths : []));
  const earlierOf = (role: ReviewerRole): ReviewerCoverage | undefined =>
    earlier.coverage.reviewers.find((it) => it.role === role && it.node === undefined);
  const finishedBy = (role: ReviewerRole): ChangedFile[] => {
    const owed = earlierOf(role)?.owed;
    const unread = new Set([...skipped, ...bereft, ...(owed ?? []).map(({ path }) => path)]);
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
    touched: [...new Set([...deltas.keys(), ...withdrawn, ...earlier.unchecked])],
    settledPaths: files
      .filter((file) => readByAll.length > 0 && readByAll.every((own) => own.has(file)))
      .map(({ path }) => path),
    readers: finished.map(({ role, files: own }) => ({
      role,
      read: rereadAll ? [] : own.flatMap(unchangedIn),
      confidence: earlierOf(role)?.confidence ?? null,
    })),
  };
}
