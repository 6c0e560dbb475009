import { z } from "zod";

export const REPLAY_STATUSES = ["closed", "next_run", "blocked"] as const;

/** What a case reviewer may say. */
export const statedResultSchema = z.strictObject({
  version: z.literal(1),
  status: z.enum(REPLAY_STATUSES),
  summary: z.string().min(1),
  evidence_refs: z.array(z.string()),
  reason: z.string().min(1).optional(),
});

/** The version 1 result. The last two keys are there only when a patch is closed, and code derives them. */
export const replayResultSchema = statedResultSchema
  .extend({
    arena_review: z.enum(["required", "not_required"]).optional(),
    risk_reasons: z.array(z.string()).optional(),
  })
  .refine(
    ({ status, evidence_refs }) => status === "blocked" || evidence_refs.length > 0,
    "closed and next_run need evidence.",
  )
  .refine(({ status, reason }) => status !== "blocked" || reason !== undefined, "blocked needs a reason.");
export type ReplayResult = z.infer<typeof replayResultSchema>;

export const EVIDENCE_FOLDER = "reviewer-replay/";

export interface Evidence {
  /** The files that this attempt at this run wrote. */
  refs: string[];
  /** What in them shows that the expected outcome was not met. */
  failures: string[];
  /** Why nothing could be replayed. */
  obstacle: string | null;
}

export function blocked(reason: string): ReplayResult {
  return { version: 1, status: "blocked", summary: "The case could not be replayed.", evidence_refs: [], reason };
}

/** Why this result may not stand on this evidence; null when it may. */
export function objectionTo(result: ReplayResult, { refs, failures, obstacle }: Evidence): string | null {
  const foreign = result.evidence_refs.find((ref) => !refs.includes(ref));
  if (foreign !== undefined)
    return `${foreign} was not made in this run. Its evidence is: ${refs.join(", ") || "none"}.`;
  if (obstacle !== null && result.status !== "blocked")
    return `Nothing was replayed, so the status is blocked. ${obstacle}`;
  if (result.status === "closed" && failures.length > 0)
    return `The evidence shows a failure, so it is not closed. ${failures.join(" ")}`;
  return replayResultSchema.safeParse(result).error?.issues[0]?.message ?? null;
}
