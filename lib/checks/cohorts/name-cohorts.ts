import { kindOf } from "@/lib/review/file-kind";
import { groupBy } from "@/lib/util/collections";
import { folderOf, foldersAbove, isEntryFile, nameOf, stemOf } from "@/lib/util/paths";

/** Folders that a build tool asks for, and that say nothing about what is in them. */
const LAYOUT = /(?<=^|\/)(?:src\/(?:main|test)\/(?:java|kotlin)|src|lib|pkg|internal|packages)(?:\/|$)/g;

/**
 * For each group, the shortest of its names that no other group could have.
 * @param groups each with the file that stands for it first
 */
export function nameCohorts(groups: string[][]): string[] {
  const choices = groups.map(namesFor);
  const claims = groupBy(
    choices.flatMap((names) => [...new Set(names)]),
    (name) => name,
  );
  return choices.map((names) => names.find((name) => claims.get(name)?.length === 1) ?? names.at(-1) ?? "");
}

function namesFor(paths: string[]): string[] {
  const [lead = ""] = paths;
  const kind = kindOf(lead);
  const core = paths.filter((path) => kindOf(path) === kind);
  const speaksForFolder = isEntryFile(lead) || stemOf(lead) === nameOf(folderOf(lead));
  const leadName = shorten(speaksForFolder ? folderOf(lead) : lead) || lead;
  if (core.length === 1) return [leadName, lead];

  const holdsMost = (folder: string): boolean =>
    core.filter((path) => path.startsWith(`${folder}/`)).length > core.length / 2;
  // A folder that holds most of the sorted paths holds the one in the middle.
  const middle = core.toSorted()[core.length >> 1] ?? lead;
  const isTopLevel = core.every((path) => folderOf(path) === "");
  const place = isTopLevel ? "top-level" : shorten(foldersAbove(middle).find(holdsMost) ?? "");
  const noun = { source: isTopLevel ? " files" : "", test: " tests", docs: " docs" }[kind];
  const byLead = [leadName, lead].map((name) => `${name} and ${core.length - 1} more`);
  return place ? [/test|spec|doc/i.test(place) ? place : place + noun, ...byLead] : byLead;
}

function shorten(path: string): string {
  return path.replace(LAYOUT, "").split("/").filter(Boolean).slice(-2).join("/");
}
