import { z } from "zod";
import { EditedCheckout } from "@/lib/agents/tools/edited-checkout";
import { prove } from "@/lib/replay/prove";
import { runAtHead, runCommand } from "@/lib/replay/run-test";
import type { Finding } from "@/lib/review/finding";
import { fixRunSchema } from "@/lib/review/fix";
import { OUTCOME_WORDS, proofTestSchema, type ProofTest } from "@/lib/review/replay/proof";
import { readSuite, suiteResultSchema } from "@/lib/review/suite-comparison";
import { requireReady } from "@/lib/sandbox/require-ready";
import { keptAs, obstacleIn, once, rigFor, starterFor, toFixRun, type FixJob } from "./bench";

const baselineSchema = z.union([
  z.object({
    run: fixRunSchema,
    result: suiteResultSchema,
    /** The command that runs one file of that suite. */
    test: z.string(),
  }),
  z.object({ obstacle: z.string() }),
]);
/** The repository's tests at the head, or why nothing can be run. */
export type Baseline = z.infer<typeof baselineSchema>;

const targetSchema = z.union([
  z.object({ test: proofTestSchema, run: fixRunSchema }),
  z.object({ test: z.null(), reason: z.string() }),
]);
type Failing = z.infer<typeof targetSchema>;
/** A finding, with a test that was seen to fail at the head for the stated reason, or why it has none. */
export type Target = Failing & { finding: Finding };

/** All that is learned before any code is changed. */
export interface Before {
  baseline: Baseline;
  targets: Target[];
  /** The findings' tests, by path. */
  tests: Record<string, string>;
}

export async function examineHead(job: FixJob): Promise<Before> {
  const baseline = await once(job, { stage: "baseline", name: "baseline", schema: baselineSchema }, () =>
    runBaseline(job).catch((error: unknown) => ({ obstacle: obstacleIn(error) })),
  );
  const withTests = await EditedCheckout.open(job.checkout, job.store, keptAs(job, "tests"));
  const targets: Target[] = [];
  for (const [index, finding] of job.findings.entries()) {
    const name = `prove-${index + 1}`;
    const failing: Failing =
      "obstacle" in baseline
        ? { test: null, reason: "No test was run for it." }
        : await once(job, { stage: "proving", name, schema: targetSchema }, () =>
            failingTest(job, name, finding, withTests).catch((error: unknown) => ({
              test: null,
              reason: obstacleIn(error),
            })),
          );
    targets.push({ ...failing, finding });
  }
  const tests = Object.fromEntries(targets.flatMap(({ test }) => (test ? [[test.path, test.content]] : [])));
  return { baseline, targets, tests };
}

async function runBaseline(job: FixJob): Promise<Baseline> {
  const { suite: command, test } = await requireReady(await job.sandbox(), job.checkout, job.signal);
  const rig = { ...rigFor(job, "baseline"), stage: "Running the whole suite" };
  const record = await runCommand(rig, { label: "head", command, files: {} }, {}, Infinity);
  return { run: toFixRun("The repository's tests, at the head", record), result: readSuite(record), test };
}

async function failingTest(job: FixJob, name: string, finding: Finding, withTests: EditedCheckout): Promise<Failing> {
  const rig = rigFor(job, name, finding);
  const view = withTests.view();
  const tryAtHead = async (test: ProofTest): Promise<Failing> => {
    const [{ outcome, record }] = await runAtHead(rig, test);
    if (outcome !== "failed" || !record)
      return { test: null, reason: `At the head its test ${OUTCOME_WORDS[outcome]}, so it cannot prove a fix.` };
    await withTests.change(test.path, name, async () => test.content);
    return { test, run: toFixRun(`${test.path}, at the head`, record) };
  };

  const frozen = finding.proof?.label === "reproduced" ? finding.proof.test : null;
  // Another test may have taken its path since, and must not be overwritten.
  if (frozen && [null, frozen.content].includes(await view.readFile(frozen.path, "head"))) return tryAtHead(frozen);
  if (finding.kind !== "bug") return { test: null, reason: "It is no bug, so no test can show it." };
  const { proof } = await prove(
    finding,
    { ...rig, checkout: view },
    await starterFor(job, name),
    await job.modelFor("qa"),
  );
  return proof.test ? tryAtHead(proof.test) : { test: null, reason: proof.reason };
}
