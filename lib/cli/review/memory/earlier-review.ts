import type { EarlierReview } from "@/lib/engine/review-in-memory";
import { computeCoverage } from "@/lib/review/coverage";
import type { Filing } from "@/lib/review/finding";
import { deriveFindings } from "@/lib/review/findings";
import { uncheckedFiles } from "@/lib/review/rereview/identity";
import type { Memory } from "./memory-file";

/** The remembered review as the engine builds on it, with the dismissals as they are now. */
export function earlierReview(memory: Memory, checkout: EarlierReview["checkout"]): EarlierReview {
  const { number, plan, agentRuns, ledger, walkthrough, commits } = memory;
  const filings = withDismissals(memory);
  const { findings } = deriveFindings({ ...ledger, filings }, plan.level);
  return {
    number,
    headSha: commits.headSha,
    walkthrough,
    coverage: computeCoverage(plan, agentRuns),
    cohorts: plan.cohorts,
    unchecked: uncheckedFiles(findings, commits.headSha, plan.since),
    filings,
    opinions: ledger.opinions,
    checkout,
  };
}

/**
 * What is left of a review on other terms: the person's dismissals in files that the change still has, and nothing that
 * counts as read. Undefined where that is nothing.
 */
export function dismissalsOnly(earlier: EarlierReview, paths: (string | null)[]): EarlierReview | undefined {
  const dismissed = earlier.filings.filter(({ state, path }) => state === "dismissed" && paths.includes(path));
  if (dismissed.length === 0) return undefined;
  return {
    ...earlier,
    walkthrough: null,
    coverage: { ...earlier.coverage, files: [], reviewers: [] },
    cohorts: [],
    unchecked: [],
    filings: earlier.filings.filter(({ id, mergedInto }) => dismissed.some((root) => root.id === (mergedInto ?? id))),
  };
}

/** A proof speaks of the code that it ran on. After an edit, only a test that can be run again is of use. */
export function withoutStaleProofs(earlier: EarlierReview, canRunTests: boolean): EarlierReview {
  const filings = earlier.filings.map((filing) =>
    canRunTests && filing.proof?.label === "reproduced" ? filing : { ...filing, proof: undefined },
  );
  return { ...earlier, filings };
}

function withDismissals({ ledger: { filings }, dismissals }: Memory): Filing[] {
  const now = new Set(dismissals.map(({ id }) => id));
  const before = new Set(filings.filter(({ state }) => state === "dismissed").map(({ id }) => id));
  return filings.map((filing) => {
    const root = filing.mergedInto ?? filing.id;
    // A new dismissal is about the code as that review saw it.
    const past =
      filing.past && now.has(root) && !before.has(root) ? { ...filing.past, codeChanged: false } : filing.past;
    const otherwise = before.has(filing.id) ? "open" : filing.state;
    return { ...filing, past, state: now.has(filing.id) ? "dismissed" : otherwise };
  });
}
