import type { ModuleIndex } from "./module-index";
import { kindOf } from "@/lib/review/file-kind";
import { folderOf, foldersAbove, isEntryFile, within } from "@/lib/util/paths";

/** How one language imports. Patterns stand in for a parser, which would take longer to load than they take to run. */
export interface Language {
  extensions: string[];
  /** The file that names a package, and the name within it. */
  manifest?: { file: string; name: RegExp };
  /** The files of one folder see each other's names without an import. */
  sharesFolderScope?: boolean;
  /** The names under which a file can be imported. */
  modulesOf(path: string): string[];
  specifiersIn(text: string): string[];
  resolve(specifier: string, importer: string, index: ModuleIndex): string[] | undefined;
}

function captures(text: string, pattern: RegExp): string[] {
  return Array.from(text.matchAll(pattern), (match) => match[1] ?? "");
}

/** Where `./x` or `../x` leads from a file. */
function follow(relative: string, from: string): string {
  let path = folderOf(from);
  for (const step of relative.split("/")) if (step !== ".") path = step === ".." ? folderOf(path) : within(path, step);
  return path;
}

function moduleOf(path: string): string {
  return isEntryFile(path) ? folderOf(path) : path.replace(/\.\w+$/, "");
}

/** Where a name that is counted from a project's root may lie, the nearest project first. */
function underRoots(moduleName: string, roots: string[]): string[] {
  return roots.flatMap((root) => [within(root, moduleName), within(root, `src/${moduleName}`)]);
}

const SCRIPT_EXTENSION = /(?:\.d)?\.[cm]?[jt]sx?$/;
/** The look behind leaves out comments, where examples often show an import. */
const SCRIPT_IMPORT = /(?:from|import|require) ?\(?["'](?<!^[ \t]*(?:\*|\/\/).{0,200})([^"'\n]+)["']/gm;
const ALIAS_MARK = /^[@~#$]\/?/;

const javascript: Language = {
  extensions: ["ts", "tsx", "mts", "cts", "js", "jsx", "mjs", "cjs", "vue", "svelte", "astro"],
  manifest: { file: "package.json", name: /"name"\s*:\s*"([^"]+)"/ },
  modulesOf: (path) => [path.replace(SCRIPT_EXTENSION, "")],
  specifiersIn: (text) => captures(text, SCRIPT_IMPORT),
  resolve(specifier, importer, index) {
    const name = specifier.replace(/\?.*/, "").replace(SCRIPT_EXTENSION, "");
    const first = (modules: string[]): string[] | undefined =>
      index.first(...modules.flatMap((moduleName) => [moduleName, within(moduleName, "index")]));
    if (name.startsWith(".")) return first([follow(name, importer)]);
    const own = index.inPackage(name);
    if (own) return first([within(own.folder, own.rest), within(within(own.folder, "src"), own.rest)]);
    // A bare word is an installed package, even where a file has the same name.
    if (!name.includes("/") && !ALIAS_MARK.test(name)) return undefined;
    const moduleName = name.replace(ALIAS_MARK, "");
    return (
      first(underRoots(moduleName, foldersAbove(importer))) ??
      index.endingIn(moduleName) ??
      index.endingIn(`${moduleName}/index`)
    );
  },
};

const python: Language = {
  extensions: ["py", "pyi"],
  modulesOf: (path) => (isEntryFile(path) ? [moduleOf(path), path] : [moduleOf(path)]),
  specifiersIn: (text) =>
    [...text.matchAll(/^[ \t]*(?:from +([\w.]+) +)?import +(\([^)]*|.*)/gm)].flatMap(([, from = "", names = ""]) =>
      captures(names.replace(/#.*/g, ""), /(?:^\(?|,)\s*([\w.*]+)/g).map((name) =>
        from === "" || from.endsWith(".") ? from + name : `${from}.${name}`,
      ),
    ),
  resolve(specifier, importer, index) {
    const dots = specifier.search(/[^.]/);
    const path = specifier.slice(dots).replaceAll(".", "/");
    const folders = foldersAbove(importer);
    // The last part is either a module or a name within one.
    const modules = [path, folderOf(path)];
    if (dots > 0) return index.first(...modules.map((moduleName) => within(folders[dots - 1] ?? "", moduleName)));
    const roots = folders.filter((folder) => folder === "" || !index.first(`${folder}/__init__.py`));
    return modules
      .filter((moduleName) => moduleName !== "")
      .map(
        (moduleName) =>
          index.first(...underRoots(moduleName, roots)) ?? (moduleName.includes("/") && index.endingIn(moduleName)),
      )
      .find((paths) => Array.isArray(paths));
  },
};

const go: Language = {
  extensions: ["go"],
  manifest: { file: "go.mod", name: /^module\s+"?([^\s"]+)/m },
  sharesFolderScope: true,
  modulesOf: (path) => (path.endsWith("_test.go") ? [] : [folderOf(path)]),
  specifiersIn: (text) => captures(text, /^import\s*(\([^)]*|.*)/gm).flatMap((block) => captures(block, /"(.+?)"/g)),
  resolve(specifier, _importer, index) {
    const own = index.inPackage(specifier);
    return own && index.first(within(own.folder, own.rest));
  },
};

const java: Language = {
  extensions: ["java"],
  sharesFolderScope: true,
  // Tests repeat the packages of their subjects, which would make every wildcard ambiguous.
  modulesOf: (path) => (kindOf(path) === "test" ? [moduleOf(path)] : [moduleOf(path), within(folderOf(path), "*")]),
  specifiersIn: (text) => captures(text, /^import +(?:static +)?([\w.*]+)/gm),
  // Whatever follows the first class is a member of it.
  resolve: (specifier, _importer, index) =>
    index.endingIn(specifier.replace(/(\.[A-Z]\w*).*/, "$1").replaceAll(".", "/")),
};

const BY_EXTENSION = new Map(
  [javascript, python, go, java].flatMap((language) => language.extensions.map((each) => [each, language] as const)),
);

export function languageOf(path: string): Language | undefined {
  return BY_EXTENSION.get(path.slice(path.lastIndexOf(".") + 1));
}
