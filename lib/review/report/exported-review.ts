import type { Assessment } from "@/lib/review/assess";
import type { AxisResult } from "@/lib/review/axes/axis";
import type { FileCoverage } from "@/lib/review/coverage";
import type { Findings } from "@/lib/review/findings";
import { hasVerdict, type PassStatus } from "@/lib/review/pass";
import { computeVerdict } from "@/lib/review/verdict";
import type { ReviewReport } from "./json-report";

export type ReviewState = "finished" | "running" | "failed" | "cancelled";

/** The stored pass that an export was made from. */
export interface Origin {
  /** `owner/name` */
  repository: string;
  repositoryUrl: string;
  number: number;
  passNumber: number;
  headSha: string;
  stale: boolean;
}

export interface ExportedReview extends ReviewReport {
  title: string;
  /** Any but `finished` comes with an incomplete verdict: see `asUnfinished`. */
  state: ReviewState;
  /** Null on the command line. */
  origin: Origin | null;
}

export const UNFINISHED_WORDS = {
  running: "The review is still running.",
  failed: "The review failed.",
  cancelled: "The review was cancelled.",
} as const;

export const STALE_WORDS = "The pull request has changed since this review. The changes were not reviewed.";

export function stateOf(status: PassStatus): ReviewState {
  if (hasVerdict(status)) return "finished";
  return status === "failed" || status === "cancelled" ? status : "running";
}

/**
 * A pass that was never finalized has no verdict, but a program that reads an export needs one that cannot be taken for
 * a pass. So it fails a gate of its own, even where every file had been read.
 *
 * @param soFar has only findings when the pass ended before it had a plan
 */
export function asUnfinished(
  soFar: Findings & Partial<Assessment>,
  state: keyof typeof UNFINISHED_WORDS,
  problem: string | null,
): Assessment {
  const detail = [UNFINISHED_WORDS[state], problem].filter(Boolean).join(" ");
  const gate: AxisResult = { axis: "completion", result: "unavailable", gated: true, detail };
  const {
    findings,
    disagreements,
    coverage = { axis: gate, files: [], reviewers: [], specialists: [], nothingRead: true },
  } = soFar;
  const axes = [gate, ...(soFar.axes ?? [])];
  const verdict = computeVerdict({ findings, axes, reviewerConfidences: [], nothingRead: coverage.nothingRead });
  return { findings, disagreements, coverage, axes, verdict };
}

export function filesIn({ coverage }: Assessment, state: FileCoverage["state"]): FileCoverage[] {
  return coverage.files.filter((file) => file.state === state);
}
