import { z } from "zod";
import { plural } from "@/lib/util/format";
import type { SuiteCheck } from "./fix";

interface SuiteRun {
  command: string;
  exitCode: number | null;
  /** Whole, and without colours. */
  output: string;
}

/** What is kept of one run of a repository's tests. */
export const suiteResultSchema = z.object({
  exitCode: z.number().nullable(),
  /** A name stands once for each time that the runner gave it. */
  failures: z.array(z.string()),
  /** Null where the runner gives no count that is known here. */
  passed: z.number().nullable(),
  /** A failure may have kept later tests from running. */
  mayBePartial: z.boolean(),
});
export type SuiteResult = z.infer<typeof suiteResultSchema>;

/** How runners name a failure: TAP, Node, Vitest, Jest, Mocha, pytest, unittest, Go and Cargo. */
const FAILURES = [
  /^\s*not ok \d+ - (?!.*# TODO)(.+)$/,
  /^\s*✖ (?!failing tests:|\d+ problems?)(.+)$/,
  /^\s*FAIL:?\s+(\S.*)$/,
  /^⎯+ (Unhandled Rejection|Uncaught Exception|Unhandled Error) ⎯/,
  /^\s*● (?!Console$)(.+)$/,
  /^ {2,}\d+\) (.+)$/,
  /^(?:FAILED|ERROR) (\S+\.py\b.*?)(?: - .*)?$/,
  /^ERROR: (\w+ \(.+)$/,
  /^\s*--- FAIL: (\S+)/,
  /^test (\S+) \.\.\. FAILED$/,
];
const DURATION = /\s+\(?\d+(?:\.\d+)? ?m?s\)?$/;
const PASSED =
  /^[#ℹ] pass (\d+)$|^(?!\s*(?:Test Files|Test Suites:|Snapshots:))[^\n]{0,120}?\b(\d+) pass(?:ed|ing)\b/gm;
const STOPS_EARLY =
  /--bail|--maxfail|--exitfirst|-fail-?fast|pytest.* -x\b|stopping after|Interrupted: |^panic: |to rerun pass/m;
/** In a command, or in the line with which a package manager echoes its script. */
const RUNNER_THEN_MORE = /(?:\b(?:test|vitest|jest|mocha|pytest|unittest|ava|tap)\b)[^\n]*&&/;

export function readSuite({ command, exitCode, output }: SuiteRun): SuiteResult {
  const lines = output.split(/\r?\n/).map((line) => line.slice(0, 500).trimEnd());
  const failures = lines.flatMap(
    (line) =>
      FAILURES.map((pattern) => pattern.exec(line)?.[1])
        .find(Boolean)
        ?.replace(DURATION, "") ?? [],
  );
  const counts = [...lines.join("\n").matchAll(PASSED)].map(([, tap, other]) => Number(tap ?? other));
  const commands = [command, ...lines.filter((line) => /^[>$] /.test(line))];
  return {
    exitCode,
    failures,
    passed: counts.length > 0 ? counts.reduce((sum, count) => sum + count) : null,
    mayBePartial:
      exitCode === null ||
      STOPS_EARLY.test([command, ...lines].join("\n")) ||
      commands.some((line) => RUNNER_THEN_MORE.test(line)),
  };
}

export function compareSuites(head: SuiteResult, patched: SuiteResult): SuiteCheck {
  const unknown = (why: string): SuiteCheck => ({
    outcome: "unknown",
    reason: `Whether the repository's tests fare worse cannot be told: ${why}.`,
  });
  const fewerPass = (patched.passed ?? 0) < (head.passed ?? 0);
  if (patched.exitCode === 0) {
    if (fewerPass) return unknown(`${head.passed} pass at the head, and only ${patched.passed ?? 0} with the patch`);
    if (patched.passed === 0) return { outcome: "not_run", reason: "The repository's test command finds no tests." };
    return { outcome: "passes", reason: "The repository's tests pass with the patch." };
  }
  if (head.exitCode === 0) {
    const how = patched.exitCode === null ? "run into the sandbox's limits" : "fail";
    return { outcome: "worse", reason: `The repository's tests pass at the head, and ${how} with the patch.` };
  }
  if (head.exitCode === null) return unknown("at the head they run into the sandbox's limits");
  if (head.failures.length === 0) return unknown("they fail at the head too, and name no failing test there");
  if (head.mayBePartial) return unknown("they fail at the head too, and may stop at a failure");

  const times = (name: string, { failures }: SuiteResult): number => failures.filter((each) => each === name).length;
  const names = [...new Set(patched.failures)];
  const added = names.filter((name) => times(name, patched) > times(name, head));
  if (added.length > 0) {
    const some = added.slice(0, 3).join("; ") + (added.length > 3 ? `; and ${added.length - 3} more` : "");
    return { outcome: "worse", reason: `Of the repository's tests, these fail only with the patch: ${some}.` };
  }
  if (names.length === 0 || patched.mayBePartial || fewerPass)
    return unknown("they fail at the head too, and with the patch not all of them may have run");
  return {
    outcome: "no_worse",
    reason: `The repository's tests report ${plural(names.length, "failure")} with the patch, and none that the head does not have.`,
  };
}
