import { z } from "zod";
import type { Finding } from "@/lib/review/finding";

/** Which findings get a comment of their own: every one that has lines in the diff, or only those that are up front. */
export const layoutSchema = z.enum(["all_inline", "up_front_inline"]);
export type Layout = z.infer<typeof layoutSchema>;

export const DEFAULT_LAYOUT: Layout = "all_inline";

/** It is sent folded, wherever its lines are. A refuted finding always is, even a P0. */
export function goesFolded({ bucket, upFront }: Pick<Finding, "bucket" | "upFront">, layout: Layout): boolean {
  return bucket === "disputed" || (layout === "up_front_inline" && !upFront);
}
