import { writeFileSync } from "node:fs";
import path from "node:path";
import { stripVTControlCharacters } from "node:util";
import { expect, test, vi } from "vitest";
import { fixtureRepo, sharedDir, temporaryDir } from "@/lib/git/testing/fixture-repo";
import { sarifErrors } from "@/lib/review/report/testing/sarif-schema";
import { startShop } from "@/lib/sample/github/testing/shop";
import { WRONG_KEY, addFinding, finish, panelScript } from "@/lib/sample/testing/panel-script";
import { run } from "./testing/run-review";

const filing = (fields: object = {}) =>
  panelScript({
    review: () => ({
      calls: [addFinding("Charges twice", { file_path: "pay.js", original_code: "charge();", ...fields }), finish()],
    }),
  });

function branch(dir?: string) {
  const repo = fixtureRepo({ "pay.js": "start();\n" }, dir);
  repo.branch("change");
  repo.commit({ "pay.js": "start();\ncharge();\n", "logo.png": Buffer.from([137, 80, 0, 0]) });
  return repo;
}

const committed = { repo: branch(sharedDir()).dir, head: "HEAD" };

test("the JSON report has the version 1 shape", async () => {
  const { json, exitCode } = await run(filing(), committed);
  expect(exitCode).toBe(0);
  expect(json).toMatchObject({
    version: 1,
    verdict: "hold",
    confidence: 0.9,
    counts: { P0: 0, P1: 1, P2: 0, P3: 0 },
    reasons: [expect.stringContaining("Charges twice")],
    walkthrough: "The walkthrough.",
    disagreements: [],
    usage: { input_tokens: expect.any(Number), output_tokens: expect.any(Number), cost_usd: null },
    findings: [
      {
        id: expect.any(String),
        kind: "bug",
        priority: "P1",
        category: "correctness",
        status: "open",
        title: "Charges twice",
        body: "About: Charges twice",
        file_path: "pay.js",
        start_line: 2,
        end_line: 2,
        confidence: 0.9,
        original_code: "charge();",
        suggested_code: null,
        author: "engineer",
        up_front: true,
      },
    ],
    axes: expect.arrayContaining([expect.objectContaining({ axis: "coverage", result: "pass", gated: true })]),
    files: [
      { path: "logo.png", state: "skipped", reason: "binary" },
      { path: "pay.js", state: "reviewed" },
    ],
  });
});

test.each([
  ["Hold", filing(), "hold", 1],

  ["a wrong key", () => WRONG_KEY, "hold", 2],
  ["no model", null, "block", 2],
] as const)("%s, with the report printed, exits as it should", async (_name, script, failOn, exitCode) => {
  expect(await run(script, { ...committed, failOn })).toMatchObject({
    exitCode,
    json: { version: 1, incomplete: exitCode === 2 },
  });
});

test("uncommitted work is reviewed unless --head is given", async () => {
  const repo = branch();
  repo.write({ "draft.js": "unsaved();\n" });
  const shown = async (head?: string) =>
    (await run(panelScript(), { repo: repo.dir, head })).turns[0].prompt.includes("unsaved();");
  expect([await shown(), await shown("HEAD")]).toEqual([true, false]);
});

test("a model's text cannot control the terminal", async () => {
  const { stdout } = await run(filing({ title: "Bad\u001b[2J\nSHIP", body: "x\u001b]0;title\u0007\ry" }), {
    ...committed,
    format: "text",
  });
  expect(stdout).not.toMatch(/\u001b\[2J|\u001b\]|\u0007|\r/);
  expect(stripVTControlCharacters(stdout).match(/^(SHIP|HOLD)/gm)).toEqual(["HOLD"]);
});

test("a pull request is found by its URL, its reference or its number, and must be open", async () => {
  const { standIn, pull, repo, token } = await startShop({ private: true });
  vi.stubEnv("GITHUB_API_URL", standIn.apiUrl);
  vi.stubEnv("GH_TOKEN", token);
  const local = fixtureRepo({ README: "" });
  local.git("remote", "add", "origin", `${repo.url}.git`);
  for (const reference of [`${pull.url}/files`, "acme/shop#1", "1"]) {
    expect((await run(panelScript(), { repo: local.dir }, reference)).json.files).toEqual([
      { path: "cart.ts", state: "reviewed" },
    ]);
  }
  await expect(run(panelScript(), { base: "main" }, "acme/shop#1")).rejects.toThrow(/its own base/);
  await pull.close();
  await expect(run(panelScript(), {}, "acme/shop#1")).rejects.toThrow(/is closed/);
});

test("--estimate asks no model, and --max-cost needs a price", async () => {
  const prices = path.join(temporaryDir(), "prices.json");
  writeFileSync(
    prices,
    `\ufeff${JSON.stringify({ date: "2026-01-01", models: { Scripted: { input: 1000, output: 1000 } } })}\r\n`,
  );
  expect(await run(panelScript(), { ...committed, estimate: true, prices })).toMatchObject({
    exitCode: 0,
    turns: [],
    json: { estimate: { files: 1, skipped: 1, cost: { low: expect.any(Number) } } },
  });
  await expect(run(panelScript(), { ...committed, maxCost: 1 })).rejects.toThrow(/needs a price for scripted/);
  expect(await run(panelScript(), { ...committed, maxCost: 0.01, prices })).toMatchObject({
    exitCode: 2,
    turns: [],
    json: { axes: { 0: { result: "partial" } } },
  });
});

test("Markdown and SARIF go to stdout, with the same exit codes", async () => {
  const markdown = await run(filing({ priority: "P0" }), { ...committed, format: "markdown" });
  expect(markdown.stdout).toMatch(/^# Review of [^]*## Verdict: Block[^]*`pay.js`, line 2/);
  expect(markdown.exitCode).toBe(1);

  const sarif = await run(() => WRONG_KEY, { ...committed, format: "sarif" });
  expect(sarifErrors(sarif.stdout)).toEqual([]);
  expect(sarif.json.runs[0].invocations[0].executionSuccessful).toBe(false);
  expect(sarif.exitCode).toBe(2);

  await expect(run(null, { ...committed, format: "sarif", estimate: true })).rejects.toThrow(
    "An estimate has no sarif form",
  );
});
