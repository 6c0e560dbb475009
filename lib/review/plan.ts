import { z } from "zod";
import { gatesSchema } from "./axes/axis";
import { cohortSchema } from "./cohort";
import { estimateSchema } from "./cost/estimate";
import { SKIP_REASONS } from "./diff";
import { levelSchema, REVIEWER_ROLES } from "./levels";

/** A run of one file's diff lines, counted through all of its hunks. `to` is exclusive. */
export const sliceSchema = z.object({ path: z.string(), from: z.number().int(), to: z.number().int() });
export type Slice = z.infer<typeof sliceSchema>;

/** What the author did to one file's diff since an earlier pass. */
const fileDeltaSchema = z.object({
  path: z.string(),
  /** Its name in the earlier pass, if that was another. */
  renamedFrom: z.string().nullable(),
  /** How many lines the author added, removed or replaced. */
  changedLines: z.number().int().default(0),
  edits: z.array(
    z.object({
      /** The diff lines that are new, counted as in a slice. Empty where lines were only dropped. */
      from: z.number().int(),
      to: z.number().int(),
      /** Changed lines, with their marks, that the earlier diff had here and this one has not. */
      dropped: z.array(z.string()),
    }),
  ),
});
export type FileDelta = z.infer<typeof fileDeltaSchema>;

/** What changed since the pass that this one builds on. */
const sinceEarlierSchema = z.object({
  passNumber: z.number().int(),
  headSha: z.string(),
  /** Only of files that the author changed. */
  deltas: z.array(fileDeltaSchema),
  /** Files that the author took out of the change. */
  withdrawn: z.array(z.string()),
  /** How many files the author changed that no reviewer reads, such as a lock file. */
  changedButSkipped: z.number().int().default(0),
  /**
   * Where a fix may lie: every file that the author changed since the findings were last checked, skipped and withdrawn
   * ones too. Empty after a rebase, or a merge of the base branch, and nothing else.
   */
  touched: z.array(z.string()).default([]),
  /** Files that every reviewer had read to the end. */
  settledPaths: z.array(z.string()),
  /** What each reviewer need not read again, and how sure it was. */
  readers: z.array(
    z.object({ role: z.enum(REVIEWER_ROLES), read: z.array(sliceSchema), confidence: z.number().nullable() }),
  ),
});
export type SinceEarlier = z.infer<typeof sinceEarlierSchema>;

/** A `reviewer` step, from when it began to run. */
const enlistedSchema = z.object({ node: z.string(), role: z.enum(REVIEWER_ROLES), paths: z.array(z.string()) });
export type Enlisted = z.infer<typeof enlistedSchema>;

/** What a pass has to read, fixed when it opens. */
export const passPlanSchema = z.object({
  level: levelSchema,
  /** The level's. None in a pipeline that has only `reviewer` steps. */
  reviewers: z.array(z.enum(REVIEWER_ROLES)),
  enlisted: z.array(enlistedSchema).default([]),
  files: z.array(
    z.object({
      path: z.string(),
      skipReason: z.enum(SKIP_REASONS).nullable(),
      /** The number of diff lines; a change with none, such as a pure rename, counts as one. */
      size: z.number().int(),
      /** What the report says of a file that is read all the same. */
      note: z.string().optional(),
      /** Why no reviewer can be shown all of it. */
      obstacle: z.string().optional(),
    }),
  ),
  /** Of the files that are not skipped. Riskiest first. */
  cohorts: z.array(cohortSchema),
  /** Each fits one request. Riskiest first. */
  groups: z.array(z.array(sliceSchema)),
  /** Those on the base branch that govern a changed file. */
  ruleFiles: z.array(z.string()),
  estimate: estimateSchema,
  /** The axes that are gated beside coverage. */
  gates: gatesSchema.default([]),
  /** Names the contents of the changed files. */
  changeId: z.string().default(""),
  /** Null for a first review. */
  since: sinceEarlierSchema.nullable().default(null),
});
export type PassPlan = z.infer<typeof passPlanSchema>;

export function withEnlisted(plan: PassPlan, reviewer: Enlisted): PassPlan {
  return { ...plan, enlisted: [...plan.enlisted.filter(({ node }) => node !== reviewer.node), reviewer] };
}
