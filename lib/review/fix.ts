import { z } from "zod";
import { proofTestSchema } from "./replay/proof";

export const MAX_FINDINGS_PER_FIX = 10;

export const FIX_LABEL_WORDS = {
  proven: "Proven",
  tests_pass: "Tests pass",
  not_run: "Not run",
  tests_fail: "Tests fail",
};

export const FIX_STAGE_WORDS = {
  baseline: "Running the repository's tests at the head",
  proving: "Getting a test that fails",
  coding: "Writing the fix",
  testing: "Running the tests with the patch",
  reading: "A second agent reads the patch",
  revising: "Answering the second agent's objection",
};
export type FixStage = keyof typeof FIX_STAGE_WORDS;

/** How one finding's own test fares with the patch. It is `untested` unless a test failed before for the stated reason. */
const findingCheckSchema = z.object({
  findingId: z.string(),
  title: z.string(),
  outcome: z.enum(["proven", "fails", "untested"]),
  reason: z.string(),
  test: proofTestSchema.nullable(),
});
export type FindingCheck = z.infer<typeof findingCheckSchema>;

/** How the repository's own tests fare with the patch. `no_worse`: some fail, and each of those failed at the head too. */
const suiteCheckSchema = z.object({
  outcome: z.enum(["passes", "no_worse", "worse", "unknown", "not_run"]),
  reason: z.string(),
});
export type SuiteCheck = z.infer<typeof suiteCheckSchema>;

export const fixRunSchema = z.object({
  /** What ran and where, such as "The repository's tests, with the patch". */
  name: z.string(),
  command: z.string(),
  /** Null when a limit ended it. */
  exitCode: z.number().nullable(),
  durationMs: z.number(),
  output: z.string(),
});
export type FixRun = z.infer<typeof fixRunSchema>;

/** What the second agent made of the final patch. With `unread` it gave no answer, and `text` says why. */
export const readingSchema = z.object({ outcome: z.enum(["accepted", "objected", "unread"]), text: z.string() });
export type Reading = z.infer<typeof readingSchema>;

/** All of a fix that may be shown: it is redacted. Parsing a `Fix` with it drops the rest. */
export const fixReportSchema = z.object({
  headSha: z.string(),
  /** The coder's words, fit for a commit's subject and body. */
  title: z.string(),
  body: z.string(),
  label: z.enum(["proven", "tests_pass", "not_run", "tests_fail"]),
  reason: z.string(),
  findings: z.array(findingCheckSchema),
  suite: suiteCheckSchema,
  /** Changes to existing tests, or to how tests run. A patch with any is never `proven`. */
  cautions: z.array(z.string()),
  runs: z.array(fixRunSchema),
  reading: readingSchema,
  /** A git diff with LF line endings, for showing. It may not apply. */
  shownPatch: z.string(),
});
export type FixReport = z.infer<typeof fixReportSchema>;

/** `edits` and `patch` are exact, so they hold whatever secrets the files do. */
export const fixSchema = fixReportSchema.extend({
  /** Whole files by path. Null removes one. */
  edits: z.record(z.string(), z.string().nullable()),
  /** For `git apply`, at `headSha`. */
  patch: z.string(),
});
export type Fix = z.infer<typeof fixSchema>;

export function judgeFix({
  findings,
  suite,
  cautions,
}: Pick<FixReport, "findings" | "suite" | "cautions">): Pick<FixReport, "label" | "reason"> {
  const reasonsOf = (outcome: FindingCheck["outcome"]): string[] =>
    findings
      .filter((check) => check.outcome === outcome)
      .map(({ title, reason }) => (findings.length > 1 ? `"${title}": ${reason}` : reason));
  const [failing, untested] = [reasonsOf("fails"), reasonsOf("untested")];
  if (failing.length > 0 || suite.outcome === "worse")
    return { label: "tests_fail", reason: [...failing, suite.reason].join(" ") };

  const proven = findings.length - untested.length;
  const ownTests =
    findings.length === 1
      ? "The finding's test fails before the patch and passes with it."
      : `The tests of ${proven} of ${findings.length} findings fail before the patch and pass with it.`;
  const reason = [...(proven > 0 ? [ownTests] : []), suite.reason, ...cautions];
  if (suite.outcome === "not_run") return { label: "not_run", reason: reason.join(" ") };
  if (suite.outcome !== "unknown" && proven > 0 && untested.length + cautions.length === 0)
    return { label: "proven", reason: reason.join(" ") };
  // With nothing proven, a suite that fails as it did before shows no test that passes.
  const passes = suite.outcome === "passes" || (suite.outcome === "no_worse" && proven > 0);
  return { label: passes ? "tests_pass" : "not_run", reason: [...reason, ...untested].join(" ") };
}

/** A patch that the second agent could not read has not been accepted by anyone. */
export function mayCommitUnseen({ label, reading }: Pick<FixReport, "label" | "reading">): boolean {
  return label === "proven" && reading.outcome === "accepted";
}
