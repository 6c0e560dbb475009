import { describe, expect, it } from "vitest";
import type { Remark } from "@/components/comments/remarks";
import { NO_PLACE, type Filing, type Lines } from "@/lib/review/finding";
import { deriveFindings } from "@/lib/review/findings";
import { filing, ledger } from "@/lib/review/testing/ledgers";
import type { DiffFile } from "@/lib/services/reviews/get-diff";
import { changesOf, extendLines, lineBeyond, linesBetween } from "./picks";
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

  it("shows a finding's thread only with the finding, and counts it all the same", () => {
    const { findings } = deriveFindings(ledger([filing("shown", "qa")]), "balanced");
    const at = { kind: "thread", path: "a.ts", lines: { side: "head", start: 21, end: 21 } };
    const threads = ["shown", "hidden", null].map((id) => ({ ...at, key: `${id}`, thread: { findingId: id } }));
    const [section] = sectionsOf([file], findings, [], threads as Remark[]);
    expect(section?.spots.flatMap(({ line, remarks }) => remarks.map(({ key }) => `${line} ${key}`))).toEqual([
      "21 hidden",
      "21 null",
    ]);
    expect(section?.remarks).toHaveLength(3);
  });
});

describe("picking lines", () => {
  it("reaches every row by key, and extends and shrinks a range within the lines shown", () => {
    const reached = [];
    for (let at = lineBeyond(file, null, 1); at; at = lineBeyond(file, at, 1)) reached.push(`${at.side} ${at.start}`);
    expect(reached).toEqual(["head 20", "base 11", "base 12", "head 21", "head 22", "base 14", "head 23"]);
    const range: Lines = { side: "head", start: 21, end: 23 };
    expect(extendLines(file, range, 21, 1)).toEqual(range);
    expect(extendLines(file, range, 21, -1)).toMatchObject({ start: 21, end: 22 });
    expect(extendLines(file, range, 23, -1)).toMatchObject({ start: 20, end: 23 });
  });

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
