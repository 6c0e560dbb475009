import { z } from "zod";
import { matchScope, type PathTest } from "@/lib/util/path-globs";
import { REVIEWER_ROLES } from "./levels";

/** One reviewer that a person sends to a finished pass. It adds findings, and never counts towards coverage. */
export const dispatchSchema = z.object({
  role: z.enum(REVIEWER_ROLES),
  /** Globs; none means every file of the change. */
  paths: z.array(z.string()),
  /** In place of the role's brief. */
  brief: z.string().nullable(),
});
export type Dispatch = z.infer<typeof dispatchSchema>;

export function scopeOf({ paths }: Pick<Dispatch, "paths">): PathTest {
  return matchScope(paths);
}
