import { expect, it } from "vitest";
import { codeRows } from "./code-rows";

function rows(originalCode: string, suggestedCode: string | null) {
  const place = { lines: { side: "head" as const, start: 7, end: 9 }, originalCode, suggestedCode };
  return codeRows(place).map(({ oldLine, mark, text }) => `${oldLine ?? ""}${mark}${text}`);
}

it("marks only the lines that a suggestion changes", () => {
  expect(rows("a\nb\nc", "a\nx\ny\nc")).toEqual(["7 a", "8-b", "+x", "+y", "9 c"]);
});

it("counts a repeated line once", () => {
  expect(rows("a", "a\na")).toEqual(["7 a", "+a"]);
});

it("tells a deletion from no suggestion", () => {
  expect(rows("a\nb", "")).toEqual(["7-a", "8-b"]);
  expect(rows("a\nb", null)).toEqual(["7 a", "8 b"]);
});
