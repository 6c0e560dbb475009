import { kindOf, TEST_AFFIX } from "@/lib/review/file-kind";
import { filteredChanges } from "@/lib/rules/load-rules";
import { folderOf, isEntryFile, nameOf, stemOf } from "@/lib/util/paths";
import { stableId } from "@/lib/util/stable-id";
import type { Check } from "./check";
import { languageOf } from "./imports/languages";
import { readImports } from "./imports/read-imports";

const NOT_RUN_BY_TESTS = /\.config\.\w+$|\.d\.[cm]?ts$|\.pyi$|(?:^|\/)\.[^/]+$/;

/**
 * A test refers to a file when it imports it, directly or through an index file, or is named after it. In Go, any
 * test of the same package does.
 */
export const checkTestGap: Check = async ({ checkout, signal }) => {
  const changes = await filteredChanges(checkout);
  const sources = changes.filter(
    (file) =>
      file.additions > 0 &&
      file.skipReason === null &&
      kindOf(file.path) === "source" &&
      languageOf(file.path) !== undefined &&
      !NOT_RUN_BY_TESTS.test(file.path),
  );
  if (sources.length === 0) return { examined: 0, items: [], gaps: [] };

  const isTest = (path: string): boolean => kindOf(path) === "test" && languageOf(path) !== undefined;
  const tests = (await checkout.listFiles("head")).filter(isTest);
  const imports = await readImports(checkout, sources, signal, (path) => isTest(path) || isEntryFile(path));
  const imported = new Set(tests.flatMap((test) => [...(imports.get(test) ?? [])]));
  for (const path of imported) if (isEntryFile(path)) imports.get(path)?.forEach((used) => imported.add(used));
  const subjects = new Set(tests.map((test) => stemOf(nameOf(test).replace(TEST_AFFIX, ""))));
  const goPackages = new Set(tests.filter((test) => test.endsWith(".go")).map(folderOf));

  const untested = sources.filter(
    ({ path }) =>
      !imported.has(path) &&
      (isEntryFile(path) || !subjects.has(stemOf(path))) &&
      !(path.endsWith(".go") && goPackages.has(folderOf(path))),
  );
  const items = untested.map(async ({ path }) => {
    const id = stableId("untested", path, (await checkout.contentId(path, "head")) ?? "");
    return { kind: "untested" as const, id, path };
  });
  return { examined: sources.length, items: await Promise.all(items), gaps: [] };
};
