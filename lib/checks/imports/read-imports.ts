import { languageOf, type Language } from "./languages";
import { ModuleIndex } from "./module-index";
import type { Checkout } from "@/lib/ports/checkout";
import type { ChangedFile } from "@/lib/review/diff";
import { folderOf, foldersAbove, nameOf } from "@/lib/util/paths";

/** Keeps a small change to a huge repository cheap. */
const MAX_UNCHANGED_FILES = 3_000;

/** By file, the files that it uses. */
export type Uses = Map<string, Set<string>>;

/** The imports of the changed files, and of those around them that `isWanted`. Takes two git processes. */
export async function readImports(
  checkout: Checkout,
  files: ChangedFile[],
  signal: AbortSignal,
  isWanted: (path: string) => boolean,
): Promise<Uses> {
  const changed = new Set(files.map(({ path }) => path));
  const languages = new Set(files.flatMap(({ path }) => languageOf(path) ?? []));
  if (languages.size === 0) return new Map();
  const tree = await checkout.listFiles("head");
  const indexes = new Map([...languages].map((language) => [language, indexModules(language, tree, files)]));
  const isRead = (path: string): boolean => {
    const language = languageOf(path);
    return language !== undefined && languages.has(language);
  };
  const manifests = new Map([...languages].map((language) => [language.manifest?.file, language]));

  const around = tree.filter((path) => isRead(path) && !changed.has(path) && isWanted(path));
  const wanted = [
    ...tree.filter((path) => manifests.has(nameOf(path))),
    ...[...changed].filter(isRead),
    ...nearest(around, changed),
  ];
  const specifiers = new Map<string, string[]>();
  const take = (path: string, text: string): void => {
    const language = languageOf(path);
    if (language) specifiers.set(path, language.specifiersIn(text));
    const owner = manifests.get(nameOf(path));
    const name = owner?.manifest?.name.exec(text)?.[1];
    if (owner && name) indexes.get(owner)?.addPackage(name, folderOf(path));
  };
  for await (const { path, text } of checkout.scanFiles(wanted, signal)) take(path, text);
  for (const { path, status, hunks } of files) {
    if (status === "deleted") take(path, hunks.flatMap(({ lines }) => lines.map((line) => line.slice(1))).join("\n"));
  }

  const uses: Uses = new Map();
  for (const [path, named] of specifiers) {
    const language = languageOf(path);
    const index = language && indexes.get(language);
    if (index) uses.set(path, new Set(named.flatMap((specifier) => language.resolve(specifier, path, index) ?? [])));
  }
  return uses;
}

/** Deleted files and old names count too: whatever still imports them is what the change puts most at risk. */
function indexModules(language: Language, tree: string[], files: ChangedFile[]): ModuleIndex {
  const index = new ModuleIndex();
  const add = (name: string, path: string): void => {
    const other = languageOf(name);
    if (other === language) for (const moduleName of language.modulesOf(name)) index.add(moduleName, path);
    // A style sheet or a JSON file is imported by its whole name.
    else if (!other && name.includes(".")) index.add(name, path);
  };
  for (const path of tree) add(path, path);
  for (const { path, previousPath, status } of files) {
    if (status === "deleted" || previousPath) add(previousPath ?? path, path);
  }
  return index;
}

function nearest(paths: string[], changed: Set<string>): string[] {
  if (paths.length <= MAX_UNCHANGED_FILES) return paths;
  const touched = new Set([...changed].flatMap(foldersAbove));
  return paths
    .map((path) => ({ path, shared: foldersAbove(path).filter((folder) => touched.has(folder)).length }))
    .sort((a, b) => b.shared - a.shared)
    .slice(0, MAX_UNCHANGED_FILES)
    .map(({ path }) => path);
}
