import { createHash } from "node:crypto";
import type { PullRequestInfo } from "@/lib/github/types";
import type { Assessment } from "@/lib/review/assess";

export function hashOf(value: unknown): string {
  return createHash("sha256").update(JSON.stringify(value)).digest("hex");
}

/** Changes whenever anything that a preview rests on does. */
export function basisOf(
  { findings, verdict }: Assessment,
  { headSha, baseRef, state }: Pick<PullRequestInfo, "headSha" | "baseRef" | "state">,
): string {
  return hashOf([findings, verdict, headSha, baseRef, state]);
}
