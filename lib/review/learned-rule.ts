import { z } from "zod";
import { matchGlobs } from "./path-globs";

/** What a team told its reviewers to remember when it dismissed a finding. */
export const learnedRuleSchema = z.object({
  id: z.string(),
  /** Globs; none means every file. */
  paths: z.array(z.string()),
  text: z.string(),
});
export type LearnedRule = z.infer<typeof learnedRuleSchema>;

export function governs({ paths }: LearnedRule, path: string | null): boolean {
  return paths.length === 0 || (path !== null && matchGlobs(paths)(path));
}
