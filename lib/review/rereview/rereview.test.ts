import fc from "fast-check";
import { describe, expect, test } from "vitest";
import { checkoutOf } from "@/lib/git/testing/checkout-of";
import { fixtureRepo, type FixtureRepo } from "@/lib/git/testing/fixture-repo";
import { deriveFindings } from "../findings";
import { SEEDED, filing, ledger } from "../testing/ledgers";
import { deltaOf } from "./delta";
import { editsBetween, followRange } from "./line-map";
import { pairFiles } from "./pair-files";
import { relocator } from "./relocate";

test("a range that no edit touches is followed to the same lines", () => {
  const lines = fc.array(fc.constantFrom("a", "b", "c", "d"), { maxLength: 12 });
  fc.assert(
    fc.property(lines, lines, fc.nat(11), fc.nat(3), (before, after, from, extra) => {
      fc.pre(from + extra < before.length);
      const followed = followRange(editsBetween(before, after), from, from + extra + 1);
      expect(followed.from <= followed.to && followed.to <= after.length).toBe(true);
      if (!followed.touched)
        expect(after.slice(followed.from, followed.to)).toEqual(before.slice(from, from + extra + 1));
    }),
    SEEDED,
  );
});

describe("a finding on `pay();` in `a pay b`", () => {
  const place = {
    path: "old.js",
    lines: { side: "head" as const, start: 2, end: 2 },
    originalCode: "pay();",
    suggestedCode: "payOnce();",
  };
  const follow = (before: string, after: string | null) =>
    relocator(
      { path: "new.js", before: before.replaceAll("|", "\n"), after: after?.replaceAll("|", "\n") ?? null },
      [],
    )(place);

  test.each([
    ["moves down with lines above it", "x|y|a|pay();|b", 4, "beside", "payOnce();"],
    ["is not beside an edit five lines on", "a|pay();|b|c|d|e|f|x", 2, "elsewhere", "payOnce();"],
    ["follows a move within the file", "a|b|c|d|pay();", 5, "beside", "payOnce();"],
    ["survives indenting, without its suggestion", "a|  pay();|b", 2, "beside", null],
    ["lands on the lines that replaced it", "a|payTwice();|b", 2, "on", null],
    ["loses its lines when they are deleted", "a|b", undefined, "on", null],
    ["loses them with the file", null, undefined, "on", null],
  ])("%s", (_name, after, start, edited, suggestedCode) => {
    const moved = follow("a|pay();|b|c|d|e|f", after && (after.endsWith("b") ? `${after}|c|d|e|f` : after));
    expect([moved.path, moved.lines?.start, moved.edited, moved.suggestedCode]).toEqual([
      "new.js",
      start,
      edited,
      suggestedCode,
    ]);
  });

  test("does not jump to a copy that was always there", () => {
    expect(follow("a|pay();|b|c|pay();", "a|safe();|b|c|pay();")).toMatchObject({
      lines: { start: 2 },
      edited: "on",
    });
  });
});

describe("the author's change since an earlier pass", () => {
  const text = (changes: Record<number, string> = {}) =>
    Array.from({ length: 30 }, (_, index) => changes[index] ?? `line(${index % 10 === 9 ? "" : index});\n`).join("");

  async function deltasAfter(push: (repo: FixtureRepo) => unknown, own: Record<number, string> = { 10: "mine();\n" }) {
    const repo = fixtureRepo({ "a.js": text() });
    repo.branch("change");
    repo.commit({ "a.js": text(own), "new.js": "one();\ntwo();\nthree();\n" });
    const earlier = await checkoutOf(repo);
    push(repo);
    const current = await checkoutOf(repo);
    const pairs = pairFiles(await earlier.changes(), await current.changes());
    const sameBase = earlier.commits.mergeBaseSha === current.commits.mergeBaseSha;
    return (await current.changes()).flatMap((file) => deltaOf(pairs.get(file.path), file, sameBase) ?? []);
  }

  const onMain = (repo: FixtureRepo, change: () => unknown) => {
    repo.switchTo("main");
    change();
    repo.switchTo("change");
  };

  test.each(["rebase", "merge"] as const)("is nothing after a %s, even where main changed the context", async (how) => {
    const push = (repo: FixtureRepo) => {
      onMain(repo, () =>
        repo.commit({ "a.js": text({ 0: "one();\ntwo();\n", 8: "theirs();\n", 12: "theirs();\n" }), "other.js": "x" }),
      );
      repo[how]("main");
    };
    expect(await deltasAfter(push)).toEqual([]);
  });

  test("is nothing when main renamed the file", async () => {
    const push = (repo: FixtureRepo) => {
      onMain(repo, () => repo.rename("a.js", "b.js"));
      repo.rebase("main");
    };
    expect(await deltasAfter(push)).toEqual([]);
  });

  test("includes a line that the author took out again", async () => {
    expect(await deltasAfter((repo) => repo.commit({ "new.js": "one();\nthree();\n" }))).toEqual([
      { path: "new.js", renamedFrom: null, changedLines: 1, edits: [{ from: 1, to: 1, dropped: ["+two();"] }] },
    ]);
  });

  test("includes an added line that only moved", async () => {
    const guard = "guard();\nline();\n";
    expect(await deltasAfter((repo) => repo.commit({ "a.js": text({ 19: guard }) }), { 9: guard })).toMatchObject([
      { path: "a.js" },
    ]);
  });

  test("of a renamed new file is the rename, and not its lines", async () => {
    expect(await deltasAfter((repo) => repo.rename("new.js", "lib/newer.js"))).toEqual([
      { path: "lib/newer.js", renamedFrom: "new.js", changedLines: 0, edits: [{ from: 0, to: 0, dropped: [] }] },
    ]);
  });
});

test.each([
  ["rule", { priority: "P1" }, false],
  ["rule", { priority: "P0" }, true],
  ["rule", { priority: "P2", category: "security" }, true],
  ["rule", { priority: "P1", edit: { priority: "P0" } }, true],
  ["unchanged_code", { priority: "P2" }, false],
  ["unchanged_code", { priority: "P1" }, true],
] as const)("folded by %s, %o is up front: %s", (by, fields, upFront) => {
  const fold = { by, ruleId: "r", text: "Leave it." };
  expect(deriveFindings(ledger([filing("a", "qa", { ...fields, fold })]), "balanced").findings[0].upFront).toBe(
    upFront,
  );
});
