import { matchScope, type PathTest } from "@/lib/util/path-globs";
import type { BaseTree } from "./base-tree";

export interface Rule {
  /** Where it is written, for the reviewer to quote. */
  source: string;
  /** The paths that it governs, in words. */
  scope: string;
  appliesTo: PathTest;
  text: string;
}
export type Scope = Pick<Rule, "scope" | "appliesTo">;

export const EVERY_FILE = "every file";

/** What comes before a match is the folder that the file governs. */
const RULE_FILES = [
  /(?<=^|\/)\.(?:claude|github)\/(?:agents|claude|review|copilot-instructions)\.md$/i,
  /(?<=^|\/)\.claude\/rules\/.+\.md$/i,
  /(?<=^|\/)\.github\/instructions\/.+\.instructions\.md$/i,
  /(?<=^|\/)\.cursor\/(?:bugbot\.md|rules\/.+\.mdc?)$/i,
  /(?<=^|\/)(?:(?:agents|claude|review)\.md|\.cursorrules)$/i,
];
const RULE_FOLDER = /(?<=^|\/)\.(?:claude|cursor|github)(?:\/(?:rules|instructions)(?:\/.+)?)?$/i;
const MAX_LINKED_FOLDERS = 100;

/** The folder that a rule file governs, ending in a slash or empty for the root; null for any other file. */
function governedFolder(file: string): string | null {
  const start = RULE_FILES.map((pattern) => file.search(pattern)).find((index) => index >= 0);
  return start === undefined ? null : file.slice(0, start);
}

export interface RuleFile {
  /** Where its tool looks for it, which may be a symlink or lie behind one. */
  path: string;
  folder: string;
}

/** Those in or above the folder of a changed file, from the most general to the most specific. */
export async function findRuleFiles(tree: BaseTree, changed: string[], problems: string[]): Promise<RuleFile[]> {
  const holdsChange = (folder: string): boolean => changed.some((path) => path.startsWith(folder));
  const isRuleFolder = (link: string): boolean =>
    RULE_FOLDER.test(link) && governedFolder(link) === null && holdsChange(link.slice(0, link.search(RULE_FOLDER)));
  const paths = [...tree.files];
  const links = [...tree.links].filter(isRuleFolder).map((path) => ({ path, through: [] as string[] }));
  // The list grows while it is walked, since a linked folder may hold further links.
  for (const [index, { path, through }] of links.entries()) {
    if (index === MAX_LINKED_FOLDERS) {
      problems.push(`Only ${MAX_LINKED_FOLDERS} symlinks to folders of rules were followed.`);
      break;
    }
    const target = await tree.resolve(path);
    if (target !== null && (through.includes(target) || tree.files.has(target))) continue;
    const inside = target === null ? [] : [...tree.files].filter((file) => file.startsWith(`${target}/`));
    if (inside.length === 0)
      problems.push(`${path} was ignored. It is a symlink that leads to no folder of the repository.`);
    for (const file of inside) {
      const alias = path + file.slice(target?.length);
      paths.push(alias);
      if (tree.links.has(file) && isRuleFolder(alias)) links.push({ path: alias, through: [...through, target ?? ""] });
    }
  }
  return paths
    .flatMap((path) => {
      const folder = governedFolder(path);
      return folder !== null && holdsChange(folder) ? { path, folder } : [];
    })
    .sort((a, b) => a.folder.length - b.folder.length);
}

/** In a nested folder, people write globs both from there and from the root. */
export function scopeOf(folder: string, globs: string[]): Scope {
  const fromFolder = (glob: string): string => {
    const start = Number(glob.startsWith("!"));
    const isFromRoot = folder !== "" && glob.startsWith(folder, start);
    return isFromRoot ? `${glob.slice(0, start)}/${glob.slice(start + folder.length) || "**"}` : glob;
  };
  const matches = matchScope(globs.map(fromFolder));
  return {
    scope: globs.length > 0 ? globs.join(", ") + (folder && ` in ${folder}`) : folder || EVERY_FILE,
    appliesTo: (file) => file.startsWith(folder) && matches(file.slice(folder.length)),
  };
}
