import { describe, expect, it } from "vitest";
import { parseCases, selectCases } from "./cases";

const one = { id: "one", repo: "acme/shop", base: "a".repeat(40), head: "b".repeat(40), title: "A change", bugs: [] };
const parse = (...cases: unknown[]) => parseCases(JSON.stringify({ cases }), "cases.json");

describe("parseCases", () => {
  it("is unmoved by a BOM, CRLF, unknown fields and upper-case commit ids", () => {
    const saved = JSON.stringify({ note: "", cases: [{ ...one, base: "A".repeat(40), language: "Go" }] }, null, 2);
    expect(parseCases(`\ufeff${saved.replaceAll("\n", "\r\n")}`, "cases.json")).toEqual([one]);
  });

  it.each([
    [{ id: "one" }, 'case 2 ("one"), id: An earlier case has it.'],
    [{ id: undefined }, "case 2, id:"],
    [{ head: "main" }, 'case 2 ("two"), head: Use a full commit id'],
    [{ repo: "acme/.." }, "repo: Use owner/name."],
    [{ bugs: undefined }, "bugs: List the labelled bugs"],
    [{ bugs: [{ path: "a.ts" }] }, "bugs[0].description:"],
    [{ bugs: [{ description: "Wrong.", start_line: 5, end_line: 4 }] }, "bugs[0].end_line:"],
  ])("names the case and field of %j", (fault, message) => {
    expect(() => parse(one, { ...one, id: "two", ...fault })).toThrow(message);
  });

  it("refuses a file that holds no cases", () => {
    expect(() => parseCases("{", "cases.json")).toThrow("cases.json is not valid JSON");
    expect(() => parseCases("[]", "cases.json")).toThrow('{"cases": [...]}');
    expect(() => parse()).toThrow("empty");
  });
});

describe("selectCases", () => {
  const cases = parse(one, { ...one, id: "two", set: "hard" }, { ...one, id: "three", set: "hard" });

  it("keeps the file's order", () => {
    expect(selectCases(cases, { ids: ["three", "one", "one"] })).toMatchObject([{ id: "one" }, { id: "three" }]);
    expect(selectCases(cases, { set: "Hard" })).toMatchObject([{ id: "two" }, { id: "three" }]);
  });

  it("refuses a name that selects nothing", () => {
    expect(() => selectCases(cases, { set: "easy" })).toThrow("The file's sets: hard.");
    expect(() => selectCases(cases, { set: "hard", ids: ["one"] })).toThrow('no case "one" in the set "hard"');
  });
});
