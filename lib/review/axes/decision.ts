import { z } from "zod";

export const DECISION_OUTCOMES = ["approved", "rejected", "waived"] as const;

/** A person's answer to one change or gap. It belongs to the space, and counts in every pass that has that id. */
export const decisionSchema = z.object({
  id: z.string(),
  outcome: z.enum(DECISION_OUTCOMES),
  /** A waiver always has one. */
  reason: z.string().nullable(),
  by: z.string(),
});
export type Decision = z.infer<typeof decisionSchema>;
