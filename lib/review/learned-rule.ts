import { z } from "zod";
import { checkGlob, matchGlobs } from "@/lib/util/path-globs";
import type { DismissReason, Finding } from "./finding";

/** What a team told its reviewers to remember when it dismissed a finding. */
export const learnedRuleSchema = z.object({
  id: z.string(),
  /** Globs; none means every file. */
  paths: z.array(z.string()),
  text: z.string(),
});
export type LearnedRule = z.infer<typeof learnedRuleSchema>;

export const MAX_RULE_CHARACTERS = 1_000;

/** What a person writes. Blank paths are dropped, since they come from the lines of a text field. */
export const ruleDraftSchema = z.object({
  text: z
    .string()
    .trim()
    .min(1, "Say what the reviewers should leave alone.")
    .max(MAX_RULE_CHARACTERS, "A rule can have at most 1,000 characters."),
  paths: z
    .array(z.string().trim().max(500, "A path can have at most 500 characters.").superRefine(checkGlob))
    .transform((paths) => [...new Set(paths.filter(Boolean))])
    .refine((paths) => paths.length <= 20, "A rule can have at most 20 paths.")
    .refine(
      (paths) => !paths.some((path) => /^!?[./]*$/.test(path)),
      "Each path must name a file, a folder or a pattern. For every file, leave the paths empty.",
    )
    .refine(
      (paths) => !paths[0]?.startsWith("!"),
      "A path that starts with ! only takes back one above it. Put the paths to include first, such as **.",
    ),
});
export type RuleDraft = z.infer<typeof ruleDraftSchema>;

const BECAUSE: Record<DismissReason, string> = {
  wrong: " It is not a defect here.",
  intended: " It is intended.",
  not_worth_it: " It is not worth changing.",
  duplicate: " It is already known.",
};

/** A rule to start from. It covers the finding's folder; at the top, where that would be everything, only its file. */
export function suggestRule({ title, path }: Pick<Finding, "title" | "path">, reason: DismissReason | null): RuleDraft {
  return {
    text: `Leave alone findings like "${title}".${reason ? BECAUSE[reason] : ""}`,
    paths: path === null ? [] : [`/${path.slice(0, path.lastIndexOf("/") + 1) || path}`],
  };
}

export function governs({ paths }: Pick<LearnedRule, "paths">, path: string | null): boolean {
  return paths.length === 0 || (path !== null && matchGlobs(paths)(path));
}
