import { isLive, type Finding } from "@/lib/review/finding";

export const PROGRESS = ["new", "still_open", "reopened", "fixed"] as const;
export type Progress = (typeof PROGRESS)[number];

/** Where a finding stands against earlier passes. Null for an earlier one that a person dismissed or resolved. */
export function progressOf({ past, status }: Pick<Finding, "past" | "status">): Progress | null {
  if (!past) return "new";
  const checkedAsFixed = past.check?.result.status === "closed";
  if (!isLive({ status })) return status === "resolved" && checkedAsFixed ? "fixed" : null;
  return past.foundAgain === "reopened" || past.fixOutdated || checkedAsFixed ? "reopened" : "still_open";
}
