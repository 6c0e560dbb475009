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

interface Target {
  headSha: string;
  baseRef: string;
}

export function isStale(pass: Target, pull: Target): boolean {
  return pass.headSha !== pull.headSha || pass.baseRef !== pull.baseRef;
}
