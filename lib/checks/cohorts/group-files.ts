import { languageOf } from "@/lib/checks/imports/languages";
import type { Uses } from "@/lib/checks/imports/read-imports";
import { kindOf, TEST_AFFIX, TEST_FOLDER } from "@/lib/review/file-kind";
import { groupBy } from "@/lib/util/collections";
import { distance, folderOf, isEntryFile, nameOf, stemOf, within } from "@/lib/util/paths";

/** Links stop joining at this many source files, or a chain of imports would make one cohort of everything. */
const MAX_LINKED_SOURCES = 12;
/**
 * A file with this many importers is a hub. Sharing a hub says little about two files, so it is grouped only with its
 * own folder.
 */
const HUB_USERS = 8;
/** Two groups that each have this many source files stay separate, unless a link within one folder joins them. */
const SETTLED_SOURCES = 3;

/**
 * Puts each path in exactly one group.
 * @param paths sorted, since ties are broken by their order
 * @param uses among these paths only
 */
export function groupFiles(paths: string[], uses: Uses): string[][] {
  const sources = paths.filter((path) => kindOf(path) === "source");
  const isSource = new Set(sources);
  const sourcesUsedBy = (path: string): string[] => [...(uses.get(path) ?? [])].filter((used) => isSource.has(used));
  const links = sources.flatMap((user) => sourcesUsedBy(user).map((used) => ({ user, used })));
  const users = groupBy(links, ({ used }) => used);
  const userCount = (path: string): number => users.get(path)?.length ?? 0;
  const binds = (user: string, used: string): boolean => userCount(used) < HUB_USERS || distance(user, used) === 0;

  const linked = joinLinked(
    links
      .filter(({ user, used }) => binds(user, used))
      .map((link) => ({ ...link, slack: (1 + distance(link.user, link.used)) * userCount(link.used) }))
      .sort((a, b) => a.slack - b.slack),
  );
  const namesakeOf = namesakeFinder(sources);
  const byFolder = groupBy(sources.filter(languageOf), folderOf);
  const subjectOf = (test: string): string | undefined => {
    const used = sourcesUsedBy(test).sort((a, b) => distance(test, a) - distance(test, b));
    return namesakeOf(test, used) ?? used.find((source) => binds(test, source)) ?? byFolder.get(folderOf(test))?.[0];
  };
  const groups = groupBy(paths, (path) => {
    const subject = (kindOf(path) === "test" && subjectOf(path)) || path;
    return linked.get(subject) ?? `${kindOf(subject)} ${homeOf(subject)}`;
  });
  return [...groups.values()];
}

/** The folder that a file with no links is grouped by. A suite of many small folders stays one group. */
function homeOf(path: string): string {
  const suite = TEST_FOLDER.exec(path);
  if (!suite) return folderOf(path);
  const end = path.indexOf("/", suite.index + suite[0].length);
  return end < 0 ? folderOf(path) : path.slice(0, end);
}

/** Follows the links in order. Files that were joined share one array. */
function joinLinked(links: { user: string; used: string }[]): Map<string, string[]> {
  const groups = new Map<string, string[]>();
  for (const { user, used } of links) {
    const a = groups.get(user) ?? [user];
    const b = groups.get(used) ?? [used];
    if (a === b || a.length + b.length > MAX_LINKED_SOURCES) continue;
    if (Math.min(a.length, b.length) >= SETTLED_SOURCES && distance(user, used) > 0) continue;
    const joined = [...a, ...b];
    for (const path of joined) groups.set(path, joined);
  }
  return groups;
}

/** Finds the source that a test is named after: beside or just above it, else one that it uses, else the only one. */
function namesakeFinder(sources: string[]): (test: string, used: string[]) => string | undefined {
  const byStem = groupBy(sources, stemOf);
  const byPlace = groupBy(sources, (path) => within(folderOf(path), stemOf(path)));
  return (test, used) => {
    if (!TEST_AFFIX.test(nameOf(test)) && !/(?:^|\/)__tests__$/.test(folderOf(test))) return undefined;
    const stem = stemOf(nameOf(test).replace(TEST_AFFIX, ""));
    const beside = byPlace.get(within(folderOf(test).replace(/(?:^|\/)__\w+__$/, ""), stem)) ?? [];
    const namesakes = byStem.get(stem) ?? [];
    const only = namesakes.length === 1 ? namesakes.filter((path) => !isEntryFile(path)) : [];
    const candidates = [...beside, ...used.filter((path) => stemOf(path) === stem && !isEntryFile(path)), ...only];
    return candidates.find((path) => languageOf(path) === languageOf(test)) ?? beside[0];
  };
}
