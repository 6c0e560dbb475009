import { describe, expect, test } from "vitest";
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
  expect((await lint([lintResult("elsewhere.js", 1)])).report.gaps[0]?.text).toContain("elsewhere.js is not in");
});

describe("a result that is hard to place", async () => {
  const checkout = await checkoutOfChange(
    { "web/src/a.js": "", "api/src/a.js": "", "same.js": "", "n.ipynb": "{\n\n}\n", ".env": "A=1\n" },
    { "web/src/a.js": "a();\n", "n.ipynb": '{\n\n"cells": []\n}\n', "new.ipynb": "{}\n", ".env": "A=2\n" },
  );
  const at = (artifactLocation: object, region: object = { startLine: 1 }) => ({
    physicalLocation: { artifactLocation, region },
  });
  const lint = (locations: object[], run: object = {}, level = "error") => {
    const log = JSON.parse(sarifLog([lintResult("same.js", 1), lintResult("", 1, { locations, level })]));
    Object.assign(log.runs[0], run);
    return lintFindings(parseSarif("a.sarif", JSON.stringify(log)), checkout, "change");
  };
  const inBase = [at({ uri: "src/a.js", uriBaseId: "SRC" })];

  test.each([
    [inBase, { originalUriBaseIds: { SRC: { uri: "file:///ci/shop/web/" } } }],
    [inBase, { originalUriBaseIds: { SRC: { uri: "web/", uriBaseId: "ROOT" }, ROOT: {} } }],
    [inBase, { originalUriBaseIds: { SRC: { uri: "web", uriBaseId: "SRC" } } }],
    [[at({ uri: "src/a.js" })], { invocations: [{ workingDirectory: { uri: "file:///C:/shop/web" } }] }],
    [[at({ index: 0 })], { artifacts: [{ location: { uri: "web/src/a.js" } }] }],
    [[at({ uri: "../web/src/a.js" })], {}],
    [[at({ uri: "same.js" }), at({ uri: "web/src/a.js" })], {}],
  ])("is placed (%#)", async (locations, run) => {
    expect(await lint(locations, run)).toMatchObject({
      findings: [{ path: "web/src/a.js", lines: { start: 1, end: 1 } }],
      report: { gaps: [] },
    });
  });

  test("in a new notebook is a finding on the file", async () => {
    expect((await lint([at({ uri: "new.ipynb" })])).findings).toMatchObject([{ path: "new.ipynb", lines: null }]);
  });

  test.each([
    [inBase, "could be api/src/a.js or web/src/a.js"],
    [[at({ uri: "gone.js" })], "gone.js is not in the reviewed commit"],
    [[at({ uri: "n.ipynb" })], "notebook n.ipynb"],
    [[at({ uri: ".env" })], "lines of .env are not read"],
    [[at({ uri: "web/src/a.js" }, { charOffset: 1 })], "names no line"],
    [[], "names no file"],
  ])("is named as not placed (%#)", async (locations, why) => {
    const text = expect.stringContaining(why);
    expect(await lint(locations)).toMatchObject({ findings: [], report: { gaps: [{ text }] }, completeTools: [] });
    expect((await lint(locations, {}, "warning")).report).toMatchObject({ items: [{ note: text }], gaps: [] });
  });

  test("is a gap when the linter could not parse its file", async () => {
    const said = [{ level: "error", message: { text: "Parsing error" } }];
    const { report } = await lint([at({ uri: "same.js" })], {
      invocations: [{ toolConfigurationNotifications: said }],
    });
    expect(report.gaps).toMatchObject([{ text: expect.stringContaining("Parsing error") }]);
  });
});

test.each([
  ["", "JSON"],
  ["[]", "the top"],
  ['{"version":"1.0.0","runs":[]}', "version"],
  [sarifLog([{ message: 1 }]), "runs[0].results[0].message"],
])("%j is refused with its cause", (text, cause) => {
  expect(() => parseSarif("a.sarif", text)).toThrow(cause);
});
