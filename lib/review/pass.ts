import type { Verdict } from "./verdict";

export type PassStatus =
  "requested" | "in_progress" | "awaiting_approval" | "publishing" | "completed" | "failed" | "cancelled";

export function isReviewing(status: PassStatus): boolean {
  return status === "requested" || status === "in_progress";
}

/** While a pass is busy, no other can start. */
export function isBusy(status: PassStatus): boolean {
  return isReviewing(status) || status === "publishing";
}

export function hasVerdict(status: PassStatus): boolean {
  return status === "awaiting_approval" || status === "publishing" || status === "completed";
}

/** One in which no model answered has run to its end, but leaves nothing to approve. */
export function hasFailed({
  status,
  verdict,
}: {
  status: PassStatus;
  verdict: Pick<Verdict, "incomplete" | "nothingRead"> | null;
}): boolean {
  return status === "failed" || (status === "awaiting_approval" && Boolean(verdict?.incomplete && verdict.nothingRead));
}

interface Target {
  headSha: string;
  baseRef: string;
}

export function isStale(pass: Target, pull: Target): boolean {
  return pass.headSha !== pull.headSha || pass.baseRef !== pull.baseRef;
}
