import { expect, test } from "vitest";
import type { PostedComment } from "@/lib/github/types";
import type { Filing } from "../finding";
import { filing } from "../testing/ledgers";
import { matchPosted, traitsOf } from "./identity";
import { factsOf } from "./testing/facts";

const at = (start: number, end = start) => ({ side: "head", start, end }) as const;
const POSTED = { title: "Missing null check", lines: at(3), originalCode: "send(user.name);" };
const REWORDED = "Crashes for guests";

/** Which of these repeat the posted finding, after a push. `now` is where GitHub has its comment: null when outdated. */
function repeats(found: Partial<Filing>[], now: number | null, posted: Partial<Filing> = {}) {
  const comment = { path: "a.ts", originalSha: "old", original: at(3), current: now && at(now) } as PostedComment;
  const traits = traitsOf(filing("old", "qa", { ...POSTED, ...posted }));
  const { findings } = factsOf(found.map((fields, i) => filing(`f${i}`, "qa", { ...POSTED, lines: at(8), ...fields })));
  const facts = { reviewedSha: "new", currentSha: "new", paths: new Set(["a.ts", "b.ts"]) };
  return [...matchPosted(findings, [{ markerId: "old", traits, author: "ci", url: "", comment }], facts).keys()];
}

test.each<[string, Partial<Filing>, number | null]>([
  ["in other words, on lines that moved", { title: REWORDED }, 8],
  ["in other words, on the same code after a rebase", { title: REWORDED }, null],
  ["of another category, in related words", { title: "No null check for guests", category: "stability" }, 8],
  ["in the same words, on a line that was touched", { originalCode: "await send(user.name);" }, null],
])("a finding repeats a posted one %s", (_, found, now) => {
  expect(repeats([found], now)).toEqual(["f0"]);
});

test.each<[string, Partial<Filing>, number | null, Partial<Filing>?]>([
  ["on the line that replaced it", { title: REWORDED, originalCode: "send(user?.name);" }, null],
  ["with the same title, on other code", { originalCode: "close(order.id);" }, null],
  ["on a copy of its line, while that still stands", {}, 20],
  ["on the same line in another file", { path: "b.ts" }, 8],
  ["on a range that adds a new line", { title: REWORDED, lines: at(8, 9), originalCode: "send(user.name);\nf();" }, 8],
  ["on what is left of a changed range", { title: REWORDED }, null, { originalCode: "lock();\nsend(user.name);" }],
  ["of another category, on its line", { title: "Leaks the name", category: "security" }, 8],
  ["that is serious, on the line of a nit", { title: REWORDED, priority: "P0" }, 8, { priority: "P3" }],
])("a posted finding hides no defect %s", (_, found, now, posted = {}) => {
  expect(repeats([found], now, posted)).toEqual([]);
});

test("a posted finding stands for the likest of two on its line, and only for that one", () => {
  expect(repeats([{ title: REWORDED }, {}], 8)).toEqual(["f1"]);
});
