import { execFile, spawnSync } from "node:child_process";
import { cpSync, mkdirSync, mkdtempSync, readFileSync, rmSync, symlinkSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import path from "node:path";
import { afterAll, beforeAll, expect, onTestFinished, test } from "vitest";
import { parse, stringify } from "yaml";
import { temporaryDir } from "@/lib/git/testing/fixture-repo";
import { startTemporaryStandIn } from "@/lib/sample/github/testing/temporary-stand-in";
import type { Script } from "@/lib/sample/model/script";
import { SCRIPTED_MODEL, startScriptedModel } from "@/lib/sample/model/server";
import { addFinding, finish, panelScript } from "@/lib/sample/testing/panel-script";
import { bundle } from "./build-steps.mjs";
import { ROOT } from "./run.mjs";
import { testProgram } from "./test-programs.mjs";

const read = (file: string) => readFileSync(path.resolve(ROOT, file), "utf8");
const action = parse(read("action.yml"));
const example = /```yaml\n(.*?)```/s.exec(read("docs/command-line.md"))![1];
const actionlint = testProgram("actionlint");

test.runIf(actionlint || process.env.CI)("actionlint accepts the documented workflow, and the action's steps", () => {
  const project = temporaryDir();
  mkdirSync(path.join(project, ".git"));
  mkdirSync(path.join(project, ".github/workflows"), { recursive: true });
  cpSync(path.join(ROOT, "action.yml"), path.join(project, "action.yml"));
  // actionlint reads the inputs of a local action only, and the steps of a workflow only.
  const local = example.replace(/uses: \S+\/control-center@\S+/, "uses: ./");
  expect(local).not.toBe(example);
  const inputs = Object.fromEntries(Object.keys(action.inputs).map((name) => [name, { type: "string" }]));
  const outputs = Object.fromEntries(Object.keys(action.outputs).map((name) => [name, action.outputs[name].value]));
  const job = { "runs-on": "ubuntu-latest", outputs, steps: action.runs.steps };
  writeFileSync(path.join(project, ".github/workflows/example.yml"), local);
  writeFileSync(
    path.join(project, ".github/workflows/steps.yml"),
    stringify({ on: { workflow_call: { inputs } }, jobs: { job } }),
  );
  expect(actionlint, "Put actionlint or micromamba on PATH").toBeDefined();
  expect(spawnSync(actionlint, { cwd: project, encoding: "utf8" })).toMatchObject({ stdout: "", status: 0 });
});

test("no script has an expression spliced in, and the example's job can be neither skipped nor restarted by a label", () => {
  for (const { run = "" } of action.runs.steps) expect(run).not.toContain("${{");
  const { on, jobs } = parse(example);
  expect(on.pull_request?.types ?? []).not.toContain("labeled");
  expect(jobs.review).not.toHaveProperty("if");
});

/** The action as a runner has it after a cache hit. */
const actionPath = mkdtempSync(path.join(tmpdir(), "action-"));
afterAll(() => rmSync(actionPath, { recursive: true }));
beforeAll(async () => {
  for (const source of ["package.json", "scripts"])
    cpSync(path.join(ROOT, source), path.join(actionPath, source), { recursive: true });
  mkdirSync(path.join(actionPath, "node_modules"));
  symlinkSync(path.join(ROOT, "node_modules/@ast-grep"), path.join(actionPath, "node_modules/@ast-grep"));
  await bundle(path.join(actionPath, "dist/node"), { cli: "lib/cli/main.ts" });
});

async function runReviewStep(given: Record<string, string>, variables: object = {}) {
  const step = action.runs.steps.find(({ id }) => id === "review");
  const temp = temporaryDir();
  const [output, summary] = [path.join(temp, "output"), path.join(temp, "summary")];
  const inputs = { "pull-request": "1", "github-token": "", ...given };
  const env = { ...process.env, ...variables, RUNNER_TEMP: temp, GITHUB_OUTPUT: output, GITHUB_STEP_SUMMARY: summary };
  for (const [variable, expression] of Object.entries<string>(step.env)) {
    const name = /^\$\{\{ inputs\.([\w-]+) }}$/.exec(expression)![1];
    env[variable] = inputs[name] ?? action.inputs[name].default ?? "";
  }
  const ran = await new Promise<{ exitCode: unknown; log: string }>((resolve) =>
    execFile("bash", ["-eo", "pipefail", "-c", step.run], { cwd: actionPath, env }, (error, log) =>
      resolve({ exitCode: error?.code ?? 0, log }),
    ),
  );
  const lines = read(output).trim().split("\n");
  return { ...ran, outputs: Object.fromEntries(lines.map((line) => line.split("="))), summary: read(summary) };
}

async function reviewPull(script: Script, inputs: Record<string, string> = {}) {
  const [gitHub, model] = await Promise.all([startTemporaryStandIn(), startScriptedModel(script)]);
  onTestFinished(() => gitHub.close());
  onTestFinished(() => model.close());
  const repo = await gitHub.createRepository({ owner: "acme", name: "shop", files: { README: "" } });
  const pull = await repo.openPull({ title: "Pay", files: { "pay.js": "charge(fee * 2);\n" } });
  const connection = {
    "github-token": await gitHub.addUser("reviewer"),
    "openai-base-url": model.baseUrl,
    "openai-model": SCRIPTED_MODEL,
  };
  const ran = await runReviewStep(
    { ...connection, "pull-request": String(pull.ref.number), level: "light", ...inputs },
    { GITHUB_API_URL: gitHub.apiUrl, GITHUB_REPOSITORY: "acme/shop" },
  );
  return { ...ran, reviews: await pull.reviews(), asked: JSON.stringify(model.requests) };
}

test("the review step publishes, fails on the verdict, and gives its outputs", async () => {
  const finding = addFinding("Charges twice", { file_path: "pay.js", original_code: "fee * 2" });
  const { exitCode, log, outputs, summary, reviews, asked } = await reviewPull(
    panelScript({ review: () => ({ calls: [finding, finish()] }) }),
    { "fail-on": "hold", selection: "all_open", language: "Welsh $(echo x)" },
  );
  expect({ exitCode, ...outputs }, log).toMatchObject({ exitCode: 1, verdict: "hold", findings: "1" });
  expect(JSON.parse(read(outputs.report)).findings).toMatchObject([{ title: "Charges twice" }]);
  expect(summary).toMatch(/^ {4}P1 bug: Charges twice \(pay.js:1\)$/m);
  expect(reviews).toMatchObject([{ comments: [{ body: expect.stringContaining("Charges twice") }] }]);
  expect(asked).toContain("Welsh $(echo x)");
});

test("a review whose model refuses is incomplete, and with publish off nothing is posted", async () => {
  const refusal = () => ({ error: { status: 401, body: { error: { message: "Wrong key." } } } });
  expect(await reviewPull(refusal, { publish: "False" })).toMatchObject({
    exitCode: 2,
    outputs: { verdict: "incomplete", findings: "0" },
    reviews: [],
  });
});

test.each([
  [{}, /::error.*Not reviewed.*fork or from Dependabot/],
  [{ "pull-request": "" }, /::error.*pull-request must be a number/],
  [{ "anthropic-api-key": "fake", publish: "yes" }, /::error.*publish must be true or false/],
  [{ "anthropic-api-key": "fake", level: "deep" }, /'deep' is invalid.*::error.*Not reviewed/s],
])("with %j the step fails, and says why", async (inputs, why) => {
  const { exitCode, outputs, log } = await runReviewStep(inputs);
  expect({ exitCode, outputs }).toEqual({ exitCode: 2, outputs: { verdict: "incomplete" } });
  expect(log).toMatch(why);
});
