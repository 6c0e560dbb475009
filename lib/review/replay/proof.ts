import { z } from "zod";

export const proofTestSchema = z.object({
  path: z.string(),
  content: z.string(),
  /** Runs it, at the repository's root. */
  command: z.string(),
  /** What it prints when it fails because of the bug. */
  failureText: z.string(),
});
export type ProofTest = z.infer<typeof proofTestSchema>;

export const PLACE_WORDS = {
  base: "At the base",
  head: "At the head",
  fix: "With the suggested fix",
  own_fix: "With the prover's own fix",
  spoiled: "With the test file spoiled",
};
export const OUTCOME_WORDS = {
  passed: "passed",
  failed: "failed for the stated reason",
  failed_otherwise: "failed for another reason",
  broken: "did not run",
  absent: "not run, as the code is not there",
};
export const LABEL_WORDS = { reproduced: "Reproduced", not_reproduced: "Not reproduced", blocked: "Proof blocked" };

const testRunSchema = z.object({
  at: z.enum(["base", "head", "fix", "own_fix", "spoiled"]),
  outcome: z.enum(["passed", "failed", "failed_otherwise", "broken", "absent"]),
});
export type TestRun = z.infer<typeof testRunSchema>;

export const proofSchema = z.object({
  replayId: z.string(),
  headSha: z.string(),
  label: z.enum(["reproduced", "not_reproduced", "blocked"]),
  reason: z.string(),
  test: proofTestSchema.nullable(),
  runs: z.array(testRunSchema),
});
export type Proof = z.infer<typeof proofSchema>;

/** How Node and Python say that a file could not be loaded. `JSON.parse` throws a SyntaxError too, at run time. */
const NEVER_RAN =
  /MODULE_NOT_FOUND|Cannot find (module|package)|does not provide an export|ModuleNotFoundError|ImportError|during collection|IndentationError|SyntaxError(?!.*JSON)/;
const NO_SUCH_COMMAND = [126, 127];

export function outcomeOf(
  { exitCode, output }: { exitCode: number | null; output: string },
  { failureText }: ProofTest,
): TestRun["outcome"] {
  if (exitCode === 0) return "passed";
  if (exitCode === null || NO_SUCH_COMMAND.includes(exitCode) || NEVER_RAN.test(output)) return "broken";
  return output.includes(failureText) ? "failed" : "failed_otherwise";
}

/** A command that passes with nonsense in the test's file never ran that file. */
export function skipsTheTest(runs: TestRun[]): boolean {
  return runs.some(({ at, outcome }) => at === "spoiled" && outcome === "passed");
}

export function judgeProof(runs: TestRun[]): Pick<Proof, "label" | "reason"> {
  const atHead = runs.find(({ at }) => at === "head")?.outcome ?? "broken";
  if (skipsTheTest(runs)) return { label: "blocked", reason: "The command does not run the test's file." };
  if (atHead === "passed")
    return {
      label: "not_reproduced",
      reason: "A test that was written to show it passes at the head. That dismisses nothing.",
    };
  if (atHead !== "failed")
    return { label: "blocked", reason: `At the head the test ${OUTCOME_WORDS[atHead]}, which proves nothing.` };
  const passes = runs.filter(({ outcome }) => outcome === "passed").map(({ at }) => PLACE_WORDS[at].toLowerCase());
  if (passes.length === 0)
    return {
      label: "blocked",
      reason: "The test passes neither at the base nor with a fix, so it may fail whatever the code does.",
    };
  return {
    label: "reproduced",
    reason: `Its test fails at the head for the stated reason, and passes ${passes.join(" and ")}.`,
  };
}

export function proofWords({ label, reason }: Proof): string {
  return `${LABEL_WORDS[label]}. ${reason}`;
}

/** Of the filings of one defect. */
export function strongestProof(proofs: (Proof | undefined)[]): Proof | undefined {
  return proofs.find((proof) => proof?.label === "reproduced") ?? proofs.find(Boolean);
}
