import type { z } from "zod";
import type { Checkout } from "@/lib/ports/checkout";
import type { Edits } from "@/lib/ports/host-writer";
import { runCommand, runTest, type Rig } from "@/lib/replay/run-test";
import { kindOf, TEST_AFFIX } from "@/lib/review/file-kind";
import { fixReportSchema, type FindingCheck, type FixRun, type SuiteCheck } from "@/lib/review/fix";
import { OUTCOME_WORDS } from "@/lib/review/replay/proof";
import { compareSuites, readSuite } from "@/lib/review/suite-comparison";
import { nameOf } from "@/lib/util/paths";
import type { Before, Target } from "./before";
import { obstacleIn, rigFor, toFixRun, type FixJob } from "./bench";

export const checkedSchema = fixReportSchema.pick({ findings: true, suite: true, cautions: true, runs: true });
export type Checked = z.infer<typeof checkedSchema>;

const RUNNER_SETTINGS =
  /^(?:package\.json|\.npmrc|\.yarnrc.*|pnpm-workspace\.yaml|deno\.jsonc?|bunfig\.toml|[tj]sconfig.*\.json|\.babelrc.*|\.(?:mocha|tap|nyc|c8|swc|coverage)rc.*|(?:vite|vitest|jest|babel|ava|karma|playwright)[.-](?:.*\.)?(?:config|conf|setup|workspace)\b.*|setup-?(?:tests?|vitest|jest)\..*|(?:conftest|sitecustomize|usercustomize|noxfile|pytest|unittest)\.py|.*\.pth|\.?pytest\.(?:ini|toml)|tox\.ini|setup\.cfg|pyproject\.toml|go\.(?:mod|work)|Cargo\.toml|(?:GNU)?Makefile|justfile|Rakefile|\.rspec|pom\.xml|build\.gradle.*)$/i;
const INSTALLED = /(?:^|\/)(?:node_modules|\.?venv|site-packages)\//;
const SILENCES_OTHERS = /\.only\b|\bf(?:it|describe)\(|\bTestMain\(/;

/** Runs exactly these edits, with no agent in between. */
export async function checkPatch(job: FixJob, before: Before, edits: Edits): Promise<Checked> {
  const { baseline, targets, tests } = before;
  const rig = { ...rigFor(job, "check"), stage: "Running the finding's test" };
  const suiteRig = { ...rig, stage: "Running the whole suite" };
  const runs: FixRun[] = [];
  const findings: FindingCheck[] = [];
  for (const target of targets) {
    const { finding, test } = target;
    const check = await checkTarget(rig, target, edits, runs).catch(
      (error: unknown) => ({ outcome: "untested", reason: obstacleIn(error) }) as const,
    );
    findings.push({ findingId: finding.id, title: finding.title, test, ...check });
  }
  const suite = await checkSuite(suiteRig, before, edits, runs).catch((error: unknown): SuiteCheck => ({
    outcome: "not_run",
    reason: obstacleIn(error),
  }));
  const command = "run" in baseline ? baseline.run.command : "";
  const own = Object.entries(edits).filter(([path]) => !Object.hasOwn(tests, path));
  return { findings, suite, runs, cautions: await cautionsOn(Object.fromEntries(own), job.checkout, command) };
}

async function checkTarget(
  rig: Rig,
  target: Target,
  edits: Edits,
  runs: FixRun[],
): Promise<Pick<FindingCheck, "outcome" | "reason">> {
  if (!target.test) return { outcome: "untested", reason: target.reason };
  const { test } = target;
  runs.push(target.run);
  const { outcome, record } = await runTest(rig, test, "fix", edits);
  if (record) runs.push(toFixRun(`${test.path}, with the patch`, record));
  if (outcome !== "passed") return { outcome: "fails", reason: `With the patch its test ${OUTCOME_WORDS[outcome]}.` };
  if ((await runTest(rig, test, "spoiled", edits)).outcome === "passed")
    return { outcome: "fails", reason: "With the patch the test command no longer runs its test." };
  return { outcome: "proven", reason: "Its test fails at the head for the stated reason, and passes with the patch." };
}

async function checkSuite(rig: Rig, { baseline, targets }: Before, edits: Edits, runs: FixRun[]): Promise<SuiteCheck> {
  if ("obstacle" in baseline) return { outcome: "not_run", reason: `No test was run. ${baseline.obstacle}` };
  const job = { label: "fix", command: baseline.run.command, files: {} };
  let record = await runCommand(rig, job, edits, Infinity);
  runs.push(baseline.run, toFixRun("The repository's tests, with the patch", record));
  let compared = compareSuites(baseline.result, readSuite(record));
  // Real suites have flaky tests, and a patch is not to blame for one.
  if (compared.outcome === "worse" && record.exitCode !== null) {
    const first = compared.reason;
    record = await runCommand(rig, job, edits, Infinity);
    runs.push(toFixRun("The repository's tests, with the patch again", record));
    compared = compareSuites(baseline.result, readSuite(record));
    if (compared.outcome !== "worse")
      compared.reason += ` That was a second run, so a test may be flaky. The first said: ${first}`;
  }
  if (compared.outcome !== "passes" && compared.outcome !== "no_worse") return compared;
  // A test that needs another command may belong to another project of the repository, of which this suite says nothing.
  for (const { test } of targets) {
    if (!test || test.command.startsWith(baseline.test)) continue;
    const spoiled = await runTest(rig, { ...test, command: record.command }, "spoiled", edits);
    const isNoticed = record.exitCode === 0 || spoiled.record?.output.includes(nameOf(test.path));
    if (spoiled.outcome === "passed" || !isNoticed)
      return {
        outcome: "unknown",
        reason: `The repository's test command does not reach ${test.path}, so how the tests beside it fare cannot be told.`,
      };
  }
  return compared;
}

/** Even a line that is only added can skip a test, so any change to one counts. */
export async function cautionsOn(edits: Edits, checkout: Checkout, command: string): Promise<string[]> {
  const manifest = (await checkout.readFile("package.json", "head")) ?? "";
  const scripts = [command, ...(manifest.match(/"(?:pre|post)?test[\w:-]*"\s*:.*/g) ?? [])];
  const named = new Set(scripts.flatMap((line) => line.split(/[\s"'=;&|]+/)).map((word) => word.replace(/^\.\//, "")));
  const existing = new Set(await checkout.listFiles("head"));
  return Object.entries(edits).flatMap(([path, text]) => {
    if (RUNNER_SETTINGS.test(nameOf(path)) || INSTALLED.test(path) || named.has(path))
      return `It changes ${path}, which bears on how tests are run.`;
    if (kindOf(path) !== "test") return [];
    if (existing.has(path)) return `It ${text === null ? "deletes" : "changes"} the existing test file ${path}.`;
    const isPlainTest = TEST_AFFIX.test(nameOf(path)) && !SILENCES_OTHERS.test(text ?? "");
    return isPlainTest ? [] : `It adds ${path}, which may bear on other tests.`;
  });
}
