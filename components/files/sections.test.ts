import { describe, expect, it } from "vitest";
import { NO_PLACE, type Filing } from "@/lib/review/finding";
import { deriveFindings } from "@/lib/review/findings";
import { filing, ledger } from "@/lib/review/testing/ledgers";
import type { DiffFile } from "@/lib/services/reviews/get-diff";
import { changesOf, linesBetween } from "./picks";
import { NO_FILE, sectionsOf } from "./sections";

const lines = [" a", "-b", "-c", "+B", " d", "-e", " f"];
const hunks = [{ oldStart: 10, oldLines: 6, newStart: 20, newLines: 4, context: "", lines }];
const file: DiffFile = {
  path: "a.ts",
  previousPath: null,
  status: "modified",
  modeNote: null,
  additions: 1,
  deletions: 3,
  skipReason: null,
  hunks,
};

function layout(...filings: Filing[]) {
  const { findings } = deriveFindings(ledger(filings), "balanced");
  return sectionsOf([file], findings).flatMap(({ id, spots }) =>
    spots.map(({ side, line, findings }) => `${id} ${side}:${line} ${findings.map(({ id }) => id)}`),
  );
}

describe("sectionsOf", () => {
  it("puts findings of both sides in the order of the diff, under their last line that it shows", () => {
    expect(
      layout(
        filing("long", "qa", { lines: { side: "head", start: 22, end: 90 } }),
        filing("deleted", "qa", { lines: { side: "base", start: 14, end: 14 } }),
        filing("added", "qa", { lines: { side: "head", start: 21, end: 21 } }),
      ),
    ).toEqual(["a.ts head:21 added", "a.ts base:14 deleted", "a.ts head:23 long"]);
  });

  it("keeps a place for findings outside the hunks, the changed files and any file", () => {
    expect(
      layout(filing("far", "qa"), filing("other", "qa", { path: "b.ts" }), filing("none", "qa", NO_PLACE)),
    ).toEqual(["a.ts head:0 far", `${NO_FILE} head:0 none`, "b.ts head:0 other"]);
  });
});

describe("picking lines", () => {
  it("takes the new lines of a drag across both sides, in either direction", () => {
    const ends = [
      { side: "base", line: 11 },
      { side: "head", line: 22 },
    ] as const;
    expect(linesBetween(hunks, ends[0], ends[1])).toEqual({ side: "head", start: 21, end: 22 });
    expect(linesBetween(hunks, ends[1], ends[0])).toEqual({ side: "head", start: 21, end: 22 });
  });

  it("steps through changes, on the old side where nothing was added", () => {
    expect(changesOf(file).map(({ lines }) => lines)).toEqual([
      { side: "head", start: 21, end: 21 },
      { side: "base", start: 14, end: 14 },
    ]);
  });
});
