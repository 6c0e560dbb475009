import { readImports, type Uses } from "@/lib/checks/imports/read-imports";
import type { Checkout } from "@/lib/ports/checkout";
import type { Cohort } from "@/lib/review/cohort";
import type { ChangedFile } from "@/lib/review/diff";
import { isSettings, kindOf, type FileKind } from "@/lib/review/file-kind";
import { groupBy } from "@/lib/util/collections";
import { comparePaths, isEntryFile } from "@/lib/util/paths";
import { groupFiles } from "./group-files";
import { nameCohorts } from "./name-cohorts";
import { symbolUses } from "./symbol-uses";

const TIME_LIMIT_MS = 5_000;
const RISK_ORDER: FileKind[] = ["source", "test", "docs"];

/** Puts each file in exactly one cohort, riskiest cohort first. The order of `files` makes no difference. */
export async function buildCohorts(checkout: Checkout, files: ChangedFile[]): Promise<Cohort[]> {
  const sorted = files.toSorted((a, b) => comparePaths(a.path, b.path));
  if (sorted.length < 2) return arrange(sorted, new Map(), new Map());
  try {
    const imports = await readImports(
      checkout,
      sorted,
      AbortSignal.timeout(TIME_LIMIT_MS),
      (path) => kindOf(path) === "source",
    );
    return arrange(sorted, imports, symbolUses(sorted));
  } catch {
    // Cohorts only set the reading order, so a failure here must not fail the review. Fall back to grouping by names
    // and folders.
    return arrange(sorted, new Map(), new Map());
  }
}

function arrange(files: ChangedFile[], imports: Uses, symbols: Uses): Cohort[] {
  const sizes = new Map(files.map(({ path, additions, deletions }) => [path, additions + deletions]));
  const uses: Uses = new Map();
  for (const path of sizes.keys()) {
    const used = [...(imports.get(path) ?? []), ...(symbols.get(path) ?? [])];
    uses.set(path, new Set(used.filter((other) => other !== path && sizes.has(other)).sort()));
  }
  const groups = groupFiles([...sizes.keys()], uses).map((paths) => readingOrder(paths, uses));
  const sizeOf = (path: string): number => sizes.get(path) ?? 0;
  const names = nameCohorts(
    groups.map((paths) => paths.toSorted((a, b) => rankOf(a) - rankOf(b) || sizeOf(b) - sizeOf(a))),
  );
  const countDependents = dependentCounter(imports);
  return groups
    .map((paths, index) => ({
      cohort: { name: names[index] ?? "", paths, dependents: countDependents(paths) },
      rank: rankOf(paths[0] ?? ""),
      size: paths.reduce((sum, path) => sum + sizeOf(path), 0),
    }))
    .sort((a, b) => a.rank - b.rank || b.cohort.dependents - a.cohort.dependents || b.size - a.size)
    .map(({ cohort }) => cohort);
}

function rankOf(path: string): number {
  return isSettings(path) ? RISK_ORDER.length : RISK_ORDER.indexOf(kindOf(path));
}

/** Each source file after those that it uses, then tests, docs and settings. A cycle is cut where it closes. */
function readingOrder(paths: string[], uses: Uses): string[] {
  const unvisited = new Set(paths.filter((path) => rankOf(path) === 0));
  const rest = paths.filter((path) => !unvisited.has(path)).sort((a, b) => rankOf(a) - rankOf(b));
  const ordered: string[] = [];
  const visit = (path: string): void => {
    if (!unvisited.delete(path)) return;
    uses.get(path)?.forEach(visit);
    ordered.push(path);
  };
  unvisited.forEach(visit);
  return [...ordered, ...rest];
}

/** Counts direct importers, and those behind an index file. Going further would reach nearly everything from anywhere. */
function dependentCounter(imports: Uses): (paths: string[]) => number {
  const links = [...imports].flatMap(([user, all]) =>
    kindOf(user) === "source" ? [...all].map((used) => ({ user, used })) : [],
  );
  const linksTo = groupBy(links, ({ used }) => used);
  const importersOf = (path: string): string[] => linksTo.get(path)?.map(({ user }) => user) ?? [];
  return (paths) => {
    const direct = [...new Set(paths.flatMap(importersOf))];
    return new Set([...paths, ...direct, ...direct.filter(isEntryFile).flatMap(importersOf)]).size - paths.length;
  };
}
