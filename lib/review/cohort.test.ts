import { expect, test } from "vitest";
import { leadingPath, startingAt } from "./cohort";
import { deriveFindings } from "./findings";
import { PERSON, filing, ledger } from "./testing/ledgers";

const COHORTS = ["a", "b", "c"].map((name) => ({ name, paths: [`${name}.ts`], dependents: 0 }));
const ranked = (position: number, path: string, fields = {}) =>
  filing(path, "qa", { path, leadRank: { position, chosen: true }, ...fields });

test.each([
  ["the top finding", [ranked(1, "b.ts"), ranked(0, "c.ts", { priority: "P2" })], "cab"],
  ["the next, when the top one is outside the change", [ranked(0, "old.ts"), ranked(1, "b.ts")], "bac"],
  ["the same after a dismissal", [ranked(0, "c.ts", { state: "dismissed" }), ranked(1, "b.ts")], "cab"],
  [
    "the same after a person files one",
    [ranked(0, "b.ts"), filing("own", "", { path: "c.ts", author: PERSON })],
    "bac",
  ],
  ["the riskiest, when nothing is up front", [filing("nit", "qa", { path: "c.ts", priority: "P3" })], "abc"],
])("the reading order starts at %s", (_, filings, expected) => {
  const { findings } = deriveFindings(ledger(filings), "balanced");
  const order = startingAt(COHORTS, leadingPath(COHORTS, findings));
  expect(order.map(({ name }) => name).join("")).toBe(expected);
});
