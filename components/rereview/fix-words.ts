import type { ReplayResult } from "@/lib/review/replay/result";

/** What each result means where the case is that a finding was fixed. */
export const FIX_WORDS: Record<ReplayResult["status"], string> = {
  closed: "Fixed",
  next_run: "Still there",
  blocked: "Could not tell",
};
