import { z } from "zod";
import { levelSchema, REVIEWER_ROLES } from "./levels";

export const limitsSchema = z.object({
  /** Model replies in one agent's conversation. */
  agentTurns: z.number().int().positive().default(30),
  agentTokens: z.number().int().positive().default(3_000_000),
  agentSeconds: z.number().positive().default(1200),
  /** Conversations under way at once in one review. */
  concurrency: z.number().int().positive().default(10),
});
export type Limits = z.infer<typeof limitsSchema>;

/** What a run was started with. It is stored with the run, so every added field needs a default. */
export const runSettingsSchema = z.object({
  level: levelSchema,
  /** The change's own words, redacted and frozen, so that a retry sends the prefix that the provider has cached. */
  title: z.string(),
  description: z.string(),
  limits: limitsSchema.prefault({}),
  /** Set while one reviewer is retried alone. */
  onlyReviewer: z.enum(REVIEWER_ROLES).nullable().default(null),
});
export type RunSettings = z.infer<typeof runSettingsSchema>;
