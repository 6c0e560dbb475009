import { nameOf } from "@/lib/util/paths";

export type FileKind = "source" | "test" | "docs";

export const TEST_FOLDER = /(?:^|\/)(?:(?:[\w-]+[-_])?tests?|specs?|e2e|testdata|__(?:tests|mocks|snapshots)__)\//i;
/** What sets the name of a test apart from the name of its subject. */
export const TEST_AFFIX = /^test_|[._-](?:test|spec)(?=\.)|(?<=[a-z\d])(?:Tests?|IT)(?=\.)/;
const DOCS = /\.(?:mdx?|rst|adoc)$|(?:^|\/)(?:readme|licen[cs]e|changelog|notice|authors)(?:\.txt)?$/i;
const SETTINGS = /^\.|\.(?:jsonc?|ya?ml|toml|ini|cfg|conf|properties)$|\.config\.[cm]?[jt]s$/i;

/** Judged by the path alone, so it may order files but must never exclude one from review. */
export function kindOf(path: string): FileKind {
  if (TEST_FOLDER.test(path) || TEST_AFFIX.test(nameOf(path))) return "test";
  return DOCS.test(path) ? "docs" : "source";
}

/** Settings count as source wherever it matters whether a file can break the program. */
export function isSettings(path: string): boolean {
  return kindOf(path) === "source" && SETTINGS.test(nameOf(path));
}
