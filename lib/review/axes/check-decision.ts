import { z } from "zod";

export const CHECK_DECISION_OUTCOMES = ["approved", "rejected", "waived"] as const;

/** A person's answer to one change or gap. It belongs to the space, and counts in every pass that has that id. */
export const checkDecisionSchema = z.object({
  id: z.string(),
  outcome: z.enum(CHECK_DECISION_OUTCOMES),
  /** A waiver always has one. */
  reason: z.string().nullable(),
  by: z.string(),
});
export type CheckDecision = z.infer<typeof checkDecisionSchema>;
