import { readdirSync, readFileSync, rmSync, utimesSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { beforeEach, expect, test, vi } from "vitest";
import { homeDir } from "@/lib/config/home";
import { checkoutOfChange } from "@/lib/git/testing/checkout-of";
import { fixtureRepo, sharedDir, temporaryDir } from "@/lib/git/testing/fixture-repo";
import { modelFromEnvironment } from "@/lib/cli/allowance";
import { runSettingsSchema } from "@/lib/review/run-settings";
import { addFinding, finish, panelScript, WRONG_KEY } from "@/lib/sample/testing/panel-script";
import { reviewer } from "../testing/run-review";
import { dismiss } from "./dismiss";
import { termsOf } from "./terms";

const template = fixtureRepo({ "pay.js": "start();\n" }, sharedDir());
template.branch("change");
const folder = () => join(homeDir(), "local-reviews");
const stored = (ending: string) =>
  readdirSync(folder())
    .filter((name) => name.endsWith(ending))
    .map((name) => join(folder(), name));
beforeEach(() => rmSync(folder(), { recursive: true, force: true }));

async function setUp() {
  const repo = template.copy();
  repo.write({ "pay.js": "start();\ncharge();\n", "other.js": "untouched();\n" });
  const model = { works: true };
  const script = panelScript({
    review: ({ prompt, turn }) => {
      if (!model.works) return WRONG_KEY;
      const bug = addFinding("Charges twice", { file_path: "pay.js", original_code: "charge();" });
      return { calls: [...(turn === 1 && /\d \+ *charge\(\);/.test(prompt) ? [bug] : []), finish()] };
    },
    recheck: ({ findings, prompt }) => {
      const answer = prompt.includes("chargeOnce")
        ? { status: "closed", evidence: [{ path: "pay.js", quote: "chargeOnce();" }] }
        : { status: "next_run", evidence: [{ path: "pay.js", quote: "charge();" }] };
      return {
        calls: [
          { name: "report_check", arguments: { node_id: findings[0]?.id, summary: "Seen.", ...answer } },
          finish(),
        ],
      };
    },
  });
  return { repo, model, review: await reviewer(script, { repo: repo.dir, failOn: "hold" }) };
}

test("an unchanged branch asks no model, and an edit of uncommitted work costs only its part", async () => {
  const { repo, review } = await setUp();
  const objects = repo.git("count-objects");
  const first = await review();
  const [{ id }] = first.json.findings;
  const again = await review();
  expect(again).toMatchObject({ exitCode: 1, turns: [] });
  expect(again.json).toMatchObject({
    memory: { remembered: true },
    notes: [expect.stringContaining("is remembered")],
    walkthrough: "The walkthrough.",
    confidence: first.json.confidence,
    files: first.json.files,
    findings: [{ id, status: "open", start_line: 2 }],
  });

  repo.write({ "pay.js": "start();\nchargeOnce();\n" });
  const edited = await review();
  expect(edited.turns.map(({ task }) => task).sort()).toEqual(["recheck", "review"]);
  expect(edited.turns.find(({ task }) => task === "review")?.prompt).not.toContain("untouched();");
  expect(edited.json).toMatchObject({
    verdict: "ship",
    memory: { remembered: false },
    findings: [{ id, status: "resolved" }],
  });
  expect([repo.git("count-objects"), stored(".pack").length]).toEqual([objects, 1]);

  repo.commit({});
  expect(await review()).toMatchObject({ exitCode: 0, turns: [] });
});

test("a dismissal lasts, even on other terms, until it is undone or --fresh", async () => {
  const { repo, review } = await setUp();
  const [, id = ""] = /unconfirmed · (\w{7})\b/.exec((await review({ format: "text" })).stdout) ?? [];
  vi.spyOn(process.stdout, "write").mockReturnValue(true);
  await expect(dismiss([id, "nothing"], { repo: repo.dir })).rejects.toThrow("has a finding nothing");
  await dismiss([id.toUpperCase()], { repo: repo.dir, reason: "Meant" });
  expect(await review({ format: "text" })).toMatchObject({
    exitCode: 0,
    turns: [],
    stdout: expect.stringContaining(`${id} dismissed: Charges twice (Meant)`),
  });

  repo.git("add", "pay.js");
  expect((await review({ staged: true })).json.findings).toMatchObject([{ status: "dismissed" }]);
  expect(await review({ staged: true })).toMatchObject({ exitCode: 0, turns: [] });

  const language = "French";
  const other = await review({ language });
  expect(other.turns[0]?.prompt).toContain("untouched();");
  expect(other.json).toMatchObject({
    notes: [expect.stringContaining("the language changed")],
    findings: [{ status: "dismissed" }],
  });

  vi.spyOn(process.stdout, "write").mockReturnValue(true);
  await dismiss([id], { repo: repo.dir, undo: true });
  expect(await review({ language })).toMatchObject({ exitCode: 1, turns: [] });
  vi.spyOn(process.stdout, "write").mockReturnValue(true);
  await dismiss([id], { repo: repo.dir });
  expect((await review({ language, fresh: true })).json.findings).toMatchObject([{ status: "open", past: null }]);
});

test("nothing is kept of an incomplete review, and under CI nothing is kept or used", async () => {
  const { model, review } = await setUp();
  model.works = false;
  expect((await review()).exitCode).toBe(2);
  model.works = true;
  vi.stubEnv("CI", "true");
  await review();
  expect(stored("")).toEqual([]);
  vi.stubEnv("CI", "");
  await review();
  vi.stubEnv("CI", "true");
  expect((await review()).json).toMatchObject({ notes: [], findings: [{ past: null }] });
});

test("damaged memory is set aside, a lost snapshot is read again, and old files go", async () => {
  const { repo, review } = await setUp();
  await review();
  const [file = ""] = stored(".json");
  writeFileSync(file, readFileSync(file, "utf8").slice(0, 100));
  writeFileSync(join(folder(), "old.json"), "{}");
  utimesSync(join(folder(), "old.json"), 0, 0);
  expect(await review()).toMatchObject({ exitCode: 1, json: { notes: [expect.stringContaining("set aside")] } });
  expect([stored(".json"), stored(".damaged")]).toEqual([[file], [`${file}.damaged`]]);

  writeFileSync(stored(".pack")[0]!, "damaged");
  repo.write({ "more.js": "more();\n" });
  const { json, turns } = await review();
  expect(json.notes[0]).toContain("everything is read again");
  expect(turns.find(({ task }) => task === "review")?.prompt).toContain("untouched();");
});

test("each thing that decides a review changes its terms", async () => {
  vi.stubEnv("OPENAI_BASE_URL", "http://127.0.0.1:1/v1");
  const [checkout, withRule, withConfig] = await Promise.all(
    [{}, { "AGENTS.md": "Use cents.\n" }, { ".control-center.yml": "paths:\n  exclude: [docs]\n" }].map((files) =>
      checkoutOfChange({ "a.js": "a\n", ...files }, { "a.js": "b\n" }),
    ),
  );
  const bundle = temporaryDir();
  const terms = ({ settings = {}, model = "one", ...inputs } = {}) =>
    termsOf(
      {
        checkout,
        lintRuns: [],
        modelFor: () => modelFromEnvironment(model),
        settings: runSettingsSchema.parse({ title: "", description: "", level: "light", ...settings }),
        ...inputs,
      },
      bundle,
    );
  const usual = await terms();
  const changedBy = async (change: object) => {
    const now = await terms(change);
    return Object.keys(now).filter((name) => now[name] !== usual[name]);
  };
  for (const [change, names] of [
    [{ settings: { title: "Reworded" } }, []],
    [{ model: "two" }, ["model"]],
    [{ settings: { level: "thorough" } }, ["level"]],
    [{ checkout: withRule }, ["base", "rules"]],
    [{ checkout: withConfig }, ["base", "rules"]],
    [{ settings: { briefs: { qa: "Be brief." } } }, ["briefs"]],
    [{ settings: { gates: ["secrets"] } }, ["gates"]],
    [{ lintRuns: [{ tool: "lint", results: [] }] }, ["SARIF logs"]],
    [{ settings: { limits: { agentTurns: 2 } } }, ["limits"]],
  ] as const)
    expect(await changedBy(change)).toEqual(names);
  writeFileSync(join(bundle, "chunk-NEW.js"), "");
  vi.stubEnv("OPENAI_REASONING_EFFORT", "high");
  expect(await changedBy({})).toEqual(["model", "version"]);
});
