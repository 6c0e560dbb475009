import { z } from "zod";
import { claimSchema } from "@/lib/review/finding";
import { usageSchema } from "@/lib/review/usage";

/** The same shape, and the same ids (F1, F2, …), whichever set-up filed it. */
const reportedFindingSchema = claimSchema.extend({
  id: z.string(),
  path: z.string().nullable(),
  line: z.number().nullable(),
  upFront: z.boolean(),
  /** The roles that filed it. Only a panel's findings have this and `check`. */
  filedBy: z.array(z.string()).optional(),
  /** `changed`: a checker disputed or corrected it, or offered another priority. */
  check: z.enum(["none", "confirmed", "changed"]).optional(),
});
export type ReportedFinding = z.infer<typeof reportedFindingSchema>;

export const caseReviewSchema = z.object({
  /** Why the review is incomplete; null when it is whole. */
  failure: z.string().nullable(),
  findings: z.array(reportedFindingSchema),
  notes: z.array(z.string()),
  usage: usageSchema,
  seconds: z.number(),
  /** The engine's own JSON report, kept for whoever studies a miss. */
  report: z.unknown().optional(),
});
export type CaseReview = z.infer<typeof caseReviewSchema>;

const reason = z.string().trim().min(1).max(5_000).describe("One or two sentences.");

export const rulingsSchema = z.object({
  bugs: z
    .array(
      z.object({
        bug_id: z.string(),
        reason,
        result: z.enum(["found", "guessed", "missed"]),
        finding_ids: z.array(z.string()).default([]),
      }),
    )
    .default([])
    .describe("One entry for each labelled bug."),
  unmatched: z
    .array(z.object({ finding_id: z.string(), reason, result: z.enum(["plausible", "wrong"]) }))
    .default([])
    .describe("One entry for each up-front finding that no entry in bugs names."),
});
export type Rulings = z.infer<typeof rulingsSchema>;

export const judgementSchema = rulingsSchema.extend({ usage: usageSchema });
export type Judgement = z.infer<typeof judgementSchema>;

export function bugId(index: number): string {
  return `B${index + 1}`;
}
