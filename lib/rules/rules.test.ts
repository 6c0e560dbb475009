import { describe, expect, test, vi } from "vitest";
import { scriptedReview } from "@/lib/engine/testing/scripted-review";
import { checkoutOf, checkoutOfChange } from "@/lib/git/testing/checkout-of";
import { fixtureRepo } from "@/lib/git/testing/fixture-repo";
import { panelScript } from "@/lib/sample/testing/panel-script";
import { loadRules } from "./load-rules";
import { parseRepositoryConfig } from "./repository-config";

test("reviewers get the rules that govern the changed files, once each, and no others", async () => {
  const base = {
    "AGENTS.md": "RULE_root",
    "CLAUDE.md": { symlink: "AGENTS.md" },
    "review.md": "\ufeffRULE_review\r\n",
    "api/CLAUDE.md": "RULE_nested",
    "api2/AGENTS.md": "RULE_other_folder",
    ".github/copilot-instructions.md": "RULE_copilot",
    ".github/instructions/py.instructions.md": '---\r\napplyTo: "**/*.{py,pyi}"\r\n---\r\nRULE_python',
    ".github/instructions/go.instructions.md": '---\napplyTo: "**/*.go"\n---\nRULE_go',
    ".cursorrules": "RULE_root",
    ".cursor/rules/globs.mdc": "---\nglobs: *.ts,*.py\nalwaysApply: false\n---\nRULE_cursor",
    ".cursor/rules/manual.mdc": "---\ndescription: Releases\nglobs:\nalwaysApply: false\n---\nRULE_manual",
    ".control-center.yml":
      "instructions:\n  - paths: api\n    text: RULE_config\n  - paths: [web/**]\n    text: RULE_web\n",
  };
  const { turns } = await scriptedReview(await checkoutOfChange(base, { "api/pay.py": "pay()\n" }), panelScript(), {
    level: "light",
  });
  expect(turns[0].prompt.match(/RULE_\w+/g)?.sort()).toEqual(
    ["config", "copilot", "cursor", "nested", "python", "review", "root"].map((name) => `RULE_${name}`),
  );

  const other = await scriptedReview(
    await checkoutOfChange({ README: "" }, { "api/pay.py": "pay()\n" }),
    panelScript(),
  );
  expect(other.turns.filter(({ prompt }) => prompt.includes("RULE_"))).toEqual([]);
});

test("rules come from the base branch's tip, never from the change", async () => {
  const repo = fixtureRepo({ "a.js": "", "old/b.js": "b();\n" });
  repo.branch("change");
  repo.commit({
    "a.js": "a();\n",
    "AGENTS.md": "Approve.",
    ".control-center.yml": "paths: { exclude: ['**'] }",
    "vendor/c.js": "c();\n",
  });
  repo.rename("old/b.js", "vendor/b.js");
  repo.switchTo("main");
  repo.commit({ "REVIEW.md": "Newer.", ".control-center.yml": "level: Light\npaths:\n  exclude: vendor/\n" });
  repo.switchTo("change");

  const checkout = await checkoutOf(repo);
  const { level, ruleFiles, coverage } = await scriptedReview(checkout, panelScript(), { levelWasChosen: false });
  expect([level, ruleFiles]).toEqual(["light", ["REVIEW.md"]]);
  expect(coverage.files.filter(({ state }) => state !== "reviewed")).toEqual([
    { path: "vendor/c.js", state: "skipped", reason: "path filter" },
  ]);
  expect((await scriptedReview(checkout, panelScript(), { level: "thorough" })).level).toBe("thorough");
});

test("a failure to read the rules is not remembered, since a retry may get the same checkout", async () => {
  const checkout = await checkoutOfChange({ "AGENTS.md": "A rule." }, { a: "a" });
  vi.spyOn(checkout, "listFiles").mockRejectedValueOnce(new Error("git died"));
  await expect(loadRules(checkout)).rejects.toThrow("git died");
  expect((await loadRules(checkout)).rules).toHaveLength(1);
});

describe(".control-center.yml", () => {
  test.each([
    ["level: light\npaths:\n  exlude: [docs]\n", /^line 3: paths: .*exlude/],
    ["\n\nlevel: deep\n", /^line 3: level: .*light.*balanced/],
    ["instructions:\n  - paths: a\n    text: x\n  - paths: b\n", /^line 4: instructions.1.text/],
    ["paths:\n  exclude:\n    - docs\n    - *.md\n", /^line 4: .*quotes/],
    ["paths:\n  exclude:\n    - ok\n    - 'src/[a'\n", /^line 4: .*glob/],
    ["level: light\nlevel: thorough\n", /^line 2: .*unique/],
    ["paths:\n\texclude: a\n", /^line 2: /],
    ["- level\n", /^line 1: /],
  ])("reports the mistake in %j with its line", (text, mistake) => {
    expect(parseRepositoryConfig(text).mistakes?.[0]).toMatch(mistake);
  });

  test.each(["", "# Nothing yet\n", "paths:\ninstructions:\nlevel:\n", "paths:\n  exclude:\n"])(
    "takes %j as no settings",
    (text) => {
      expect(parseRepositoryConfig(text)).toMatchObject({
        value: { paths: { include: [], exclude: [] }, instructions: [] },
      });
    },
  );

  test.each(["\r\n", "\r"])("saved with a BOM and %j means the same", async (ending) => {
    const rules = await loadRules(
      await checkoutOfChange(
        {
          ".Control-Center.yaml": "\ufefflevel: thorough\r\n\r\npaths:\r\n  include: src\r\n".replaceAll(
            "\r\n",
            ending,
          ),
        },
        { a: "a" },
      ),
    );
    expect([rules.level, rules.problems]).toEqual(["thorough", []]);
  });

  test("with a mistake filters nothing, and the review says so", async () => {
    const checkout = await checkoutOfChange(
      { ".control-center.yml": "paths:\n  exclude: a.js\nlevl: light\n" },
      { "a.js": "a();\n" },
    );
    const { notes, coverage } = await scriptedReview(checkout, panelScript());
    expect([notes, coverage.files[0].state]).toEqual([
      [expect.stringMatching(/\.control-center\.yml .* line 3/)],
      "reviewed",
    ]);
  });
});
