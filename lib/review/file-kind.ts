import { nameOf } from "./paths";

export type FileKind = "source" | "test" | "docs";

export const TEST_FOLDER = /(?:^|\/)(?:(?:[\w-]+[-_])?tests?|specs?|e2e|testdata|__(?:tests|mocks|snapshots)__)\//i;
/** What sets the name of a test apart from the name of its subject. */
export const TEST_AFFIX = /^test_|[._-](?:test|spec)(?=\.)|(?<=[a-z\d])(?:Tests?|IT)(?=\.)/;
const DOCS = /\.(?:mdx?|rst|adoc)$|(?:^|\/)(?:readme|licen[cs]e|changelog|notice|authors)(?:\.txt)?$/i;

/** Judged by the path alone, so it may order files but must never exclude one from review. */
export function kindOf(path: string): FileKind {
  if (TEST_FOLDER.test(path) || TEST_AFFIX.test(nameOf(path))) return "test";
  return DOCS.test(path) ? "docs" : "source";
}
