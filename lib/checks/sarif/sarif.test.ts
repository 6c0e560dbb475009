import { expect, test } from "vitest";
import { checkoutOfChange } from "@/lib/git/testing/checkout-of";
import { lintFindings } from "./lint-findings";
import { parseSarif } from "./parse-sarif";
import { lintResult, sarifLog } from "./testing/sarif-log";

test("results are kept to added lines, however the linter spells their files", async () => {
  const checkout = await checkoutOfChange(
    { "web/src/a b.js": "old();\n", "index.js": "", "lib/index.js": "same();\n", "api/index.js": "" },
    { "web/src/a b.js": "old();\nadded();\n", "index.js": "added();\n", "api/index.js": "added();\n" },
  );
  const lint = (results: object[] | null, rules?: object[]) =>
    lintFindings(parseSarif("a.sarif", sarifLog(results, "ESLint", rules)), checkout, "change");
  const places = async (...results: object[]) =>
    (await lint(results)).findings.map(({ path, lines }) => `${path}:${lines?.start}`);

  for (const uri of [
    "web/src/a%20b.js",
    "./web/src/a b.js",
    "file:///ci/work/web/src/a%20b.js",
    "C:\\ci\\web\\src\\a b.js",
    "src/a b.js",
  ])
    expect(await places(lintResult(uri, 1), lintResult(uri, 2)), uri).toEqual(["web/src/a b.js:2"]);
  expect(await places(lintResult("file:///ci/lib/index.js", 1))).toEqual([]);
  expect(
    await places(
      lintResult("index.js", 1, { suppressions: [{ kind: "inSource" }] }),
      lintResult("index.js", 1, { kind: "pass" }),
    ),
  ).toEqual([]);

  const rule = {
    id: "sql",
    defaultConfiguration: { level: "error" },
    properties: { tags: ["security"] },
    messageStrings: { m: { text: "Tainted {0}" } },
  };
  const byRule = lintResult("index.js", 1, {
    ruleId: undefined,
    ruleIndex: 0,
    level: undefined,
    message: { id: "m", arguments: ["query"] },
  });
  expect((await lint([byRule, lintResult("index.js", 1, { level: "warning" })], [rule])).findings).toMatchObject([
    { title: "Tainted query", priority: "P2", category: "security", originalCode: "added();", tool: "ESLint" },
    { priority: "P3", body: "Rule: no-undef" },
  ]);

  expect((await lint([])).report).toMatchObject({ examined: 1, gaps: [] });
  expect((await lint(null)).report.gaps[0]?.text).toContain("did not finish");
  expect((await lint([lintResult("elsewhere.js", 1)])).report.gaps[0]?.text).toContain("such as elsewhere.js");
});

test.each([
  ["", "JSON"],
  ["[]", "the top"],
  ['{"version":"1.0.0","runs":[]}', "version"],
  [sarifLog([{ message: 1 }]), "runs[0].results[0].message"],
])("%j is refused with its cause", (text, cause) => {
  expect(() => parseSarif("a.sarif", text)).toThrow(cause);
});
