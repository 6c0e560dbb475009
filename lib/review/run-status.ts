export type RunStatus = "queued" | "running" | "waiting" | "finished" | "failed" | "cancelled";

export const UNDER_WAY: RunStatus[] = ["queued", "running"];
export const NOT_ENDED: RunStatus[] = [...UNDER_WAY, "waiting"];

export function isUnderWay(status: RunStatus): boolean {
  return UNDER_WAY.includes(status);
}

/** It ended before its work was done. */
export function isStopped(status: RunStatus): boolean {
  return status === "failed" || status === "cancelled";
}
