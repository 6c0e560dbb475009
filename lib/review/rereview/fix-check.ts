import { z } from "zod";

export const REPLAY_STATUSES = ["closed", "next_run", "blocked"] as const;

/** The version 1 result of checking a case again. `closed` and `next_run` need evidence made in that run; `blocked` needs a reason. */
export const replayResultSchema = z
  .strictObject({
    version: z.literal(1),
    status: z.enum(REPLAY_STATUSES),
    summary: z.string().min(1),
    evidence_refs: z.array(z.string()),
    reason: z.string().min(1).optional(),
  })
  .refine(
    ({ status, evidence_refs }) => status === "blocked" || evidence_refs.length > 0,
    "closed and next_run need evidence.",
  )
  .refine(({ status, reason }) => status !== "blocked" || reason !== undefined, "blocked needs a reason.");

/** Whether a finding still held at one commit, checked by reading. */
export const fixCheckSchema = z.object({
  headSha: z.string(),
  result: replayResultSchema,
  /** The code behind each of the result's refs; null for a file that is gone. */
  evidence: z.array(z.object({ ref: z.string(), code: z.string().nullable() })),
});
export type FixCheck = z.infer<typeof fixCheckSchema>;
