import { z } from "zod";
import { cohortSchema } from "./cohort";
import { estimateSchema } from "./cost/estimate";
import { SKIP_REASONS } from "./diff";
import { levelSchema, REVIEWER_ROLES } from "./levels";

/** A run of one file's diff lines, counted through all of its hunks. `to` is exclusive. */
export const sliceSchema = z.object({ path: z.string(), from: z.number().int(), to: z.number().int() });
export type Slice = z.infer<typeof sliceSchema>;

/** What a pass has to read, fixed when it opens. */
export const passPlanSchema = z.object({
  level: levelSchema,
  reviewers: z.array(z.enum(REVIEWER_ROLES)),
  files: z.array(
    z.object({
      path: z.string(),
      skipReason: z.enum(SKIP_REASONS).nullable(),
      /** The number of diff lines; a change with none, such as a pure rename, counts as one. */
      size: z.number().int(),
    }),
  ),
  /** Of the files that are not skipped. Riskiest first. */
  cohorts: z.array(cohortSchema),
  /** Each fits one request. Riskiest first. */
  groups: z.array(z.array(sliceSchema)),
  /** Those on the base branch that govern a changed file. */
  ruleFiles: z.array(z.string()),
  estimate: estimateSchema,
});
export type PassPlan = z.infer<typeof passPlanSchema>;
