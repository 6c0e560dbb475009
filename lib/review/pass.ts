import type { RunStatus } from "./run-status";
import type { Verdict } from "./verdict";

/** How far a pass that has its verdict has got on its way to GitHub. */
export type PublishState = "awaiting_approval" | "publishing" | "completed";

/** What pages, MCP and the metrics show. It is never stored. */
export type PassStatus = "requested" | "in_progress" | PublishState | "failed" | "cancelled";

/** A run waits or finishes only after its pass has a verdict, so those two are seen only when the pass was read just before. */
export const STATUS_WITHOUT_VERDICT: Record<RunStatus, PassStatus> = {
  queued: "requested",
  running: "in_progress",
  waiting: "in_progress",
  finished: "in_progress",
  failed: "failed",
  cancelled: "cancelled",
};

/** Once there is a verdict, what becomes of the run's later steps is the run's affair alone. */
export function passStatusOf({ publishState }: { publishState: PublishState | null }, run: RunStatus): PassStatus {
  return publishState ?? STATUS_WITHOUT_VERDICT[run];
}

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
