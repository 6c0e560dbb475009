import fc from "fast-check";
import { expect, test } from "vitest";
import { renderSlices } from "@/lib/agents/prompts/render-diff";
import type { ChangedFile } from "@/lib/review/diff";
import { halve, sizeOf, subtractSlices, whole } from "@/lib/review/slices";
import { SEEDED } from "@/lib/review/testing/ledgers";
import { packGroups } from "./pack-groups";

function changed(path: string, hunkLengths: number[]): ChangedFile {
  const hunks = hunkLengths.map((length, hunk) => ({
    oldStart: 1,
    oldLines: 0,
    newStart: hunk * 1000 + 1,
    newLines: length,
    context: "",
    lines: Array.from({ length }, (_, line) => `+<${path} ${hunk} ${line}>`),
  }));
  return {
    path,
    previousPath: null,
    status: "modified",
    modeNote: null,
    additions: 0,
    deletions: 0,
    hunks,
    skipReason: null,
  };
}

const pack = (cohorts: ChangedFile[][], capacity: number) =>
  packGroups(
    cohorts.map((files) => files.map((file) => ({ file, slices: [whole(file)] }))),
    capacity,
  );

const arbitraryFiles = fc
  .array(fc.array(fc.integer({ min: 1, max: 60 }), { maxLength: 4 }), { maxLength: 8 })
  .map((files) => files.map((hunks, index) => changed(`f${index}`, hunks)));

test("every diff line is shown exactly once, however the files are packed and halved", () => {
  fc.assert(
    fc.property(arbitraryFiles, fc.integer({ min: 20, max: 2000 }), (files, capacity) => {
      const groups = pack(
        files.map((file) => [file]),
        capacity,
      ).flatMap(({ slices }) => halve(slices) ?? [slices]);
      const shown = groups.flatMap((group) => renderSlices(files, group).match(/\+<.*>/g) ?? []);
      expect(shown).toEqual(files.flatMap(({ hunks }) => hunks.flatMap(({ lines }) => lines)));
      expect(
        subtractSlices(
          files.map((file) => ({ path: file.path, from: 0, to: sizeOf(file) })),
          groups.flat(),
        ),
      ).toEqual([]);
    }),
    { ...SEEDED, numRuns: 100 },
  );
});

test("an oversized file is split between hunks, and files that belong together are not parted", () => {
  expect(pack([[changed("big", [20, 20])]], 150).map(({ slices }) => slices)).toEqual([
    [{ path: "big", from: 0, to: 20 }],
    [{ path: "big", from: 20, to: 40 }],
  ]);
  const groups = pack([[changed("a", [20])], [changed("b", [10]), changed("c", [10])]], 200);
  expect(groups.map(({ slices }) => slices.map(({ path }) => path))).toEqual([["a"], ["b", "c"]]);
});
