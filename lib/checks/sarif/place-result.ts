import { numberedLines, type ChangedFile } from "@/lib/review/diff";
import { NO_PLACE, type Place } from "@/lib/review/finding";
import { fileFinder } from "./find-file";
import type { LintLocation, LintResult } from "./parse-sarif";

export type Placing =
  /** The place is made only for a result that is listed, since its code may be long. */
  | { is: "on the change"; place(): Place }
  | { is: "elsewhere" }
  /** `why` is a sentence that names the file. */
  | { is: "not placed"; why: string };

const ELSEWHERE: Placing = { is: "elsewhere" };

interface HeadLines {
  start: number;
  texts: string[];
  /** For each line, the first added one from there on. */
  nextAdded: number[];
}

/** A result is "elsewhere" only when that is certain. */
export function resultPlacer(changes: ChangedFile[], tree: string[]): (result: LintResult) => Placing {
  const find = fileFinder(tree);
  const changed = new Map(changes.map((file) => [file.path, file]));
  const placers = new Map<string, ReturnType<typeof linePlacer>>();

  function placeAt({ uris, lines }: LintLocation): Placing {
    const name = uris.at(-1)?.slice(0, 300);
    const paths = uris.map(find).find(({ length }) => length > 0);
    if (!paths) return { is: "not placed", why: `${name} is not in the reviewed commit.` };
    const file = changed.get(paths.find((path) => changed.has(path)) ?? "");
    if (!file) return ELSEWHERE;
    if (paths.length > 1) {
      const why = `${name} could be ${paths.slice(0, 3).join(" or ")}, so run the linter from the repository's root.`;
      return { is: "not placed", why };
    }
    const placer = placers.get(file.path) ?? linePlacer(file);
    placers.set(file.path, placer);
    return placer(lines);
  }

  return ({ ruleId, locations }) => {
    if (locations.length === 0) return { is: "not placed", why: `A result${ruleId && ` of ${ruleId}`} names no file.` };
    const placings = locations.map(placeAt);
    return (
      placings.find(({ is }) => is === "on the change") ?? placings.find(({ is }) => is === "not placed") ?? ELSEWHERE
    );
  };
}

function linePlacer({
  path,
  status,
  hunks,
  additions,
  skipReason,
  leftOut,
}: ChangedFile): (lines: LintLocation["lines"]) => Placing {
  const shown = hunks.map((hunk): HeadLines => {
    const lines = numberedLines(hunk).filter(({ newLine }) => newLine !== null);
    const nextAdded = lines.map(() => Infinity);
    for (let index = lines.length - 1; index >= 0; index--)
      nextAdded[index] = lines[index]?.mark === "+" ? hunk.newStart + index : (nextAdded[index + 1] ?? Infinity);
    return { start: hunk.newStart, texts: lines.map(({ text }) => text), nextAdded };
  });
  const hasNoDiff =
    hunks.length === 0 && (additions > 0 || skipReason === "binary" || skipReason === "credential file");
  const wholeFile = (why: string): Placing =>
    status === "added" ? { is: "on the change", place: () => ({ ...NO_PLACE, path }) } : { is: "not placed", why };

  return (lines) => {
    if (hasNoDiff) return wholeFile(`The changed lines of ${path} are not read.`);
    if (status !== "added" && hunks.length === 0) return ELSEWHERE;
    if (/\.ipynb$/i.test(path)) return wholeFile(`In the notebook ${path}, a line may count from any cell.`);
    if (!lines) return wholeFile(`A result in ${path} names no line.`);
    const hunk = shown.find(
      ({ start, nextAdded }) => (nextAdded[Math.max(lines.start - start, 0)] ?? Infinity) <= lines.end,
    );
    if (!hunk)
      return status === "added" || leftOut ? wholeFile(`Some changed lines of ${path} are not read.`) : ELSEWHERE;
    const place = (): Place => {
      const start = Math.max(lines.start, hunk.start);
      const texts = hunk.texts.slice(start - hunk.start, lines.end - hunk.start + 1);
      const end = start + texts.length - 1;
      return { path, lines: { side: "head", start, end }, originalCode: texts.join("\n"), suggestedCode: null };
    };
    return { is: "on the change", place };
  };
}
