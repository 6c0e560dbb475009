import { z } from "zod";
import { gatesSchema } from "./axes/axis";
import { budgetSchema } from "./cost/budget";
import { LIST_DATE, priceTableSchema } from "./cost/prices";
import { dispatchSchema } from "./dispatch";
import { learnedRuleSchema } from "./learned-rule";
import { AGENT_NAMES, levelSchema, REVIEWER_ROLES } from "./levels";

export const limitsSchema = z.object({
  /** Model replies in one agent's conversation. */
  agentTurns: z.number().int().positive().default(30),
  agentTokens: z.number().int().positive().default(3_000_000),
  agentSeconds: z.number().positive().default(1200),
  /** Conversations under way at once in one review. */
  concurrency: z.number().int().positive().default(10),
});
export type Limits = z.infer<typeof limitsSchema>;

const LANGUAGE_HINT = "Name a language, such as Japanese.";

/** The language that agents write in, by any name that a model knows. */
export const languageSchema = z.string().trim().min(1, LANGUAGE_HINT).max(60, LANGUAGE_HINT).default("English");

export const scopeSchema = z.enum(["changes", "everything"]).default("changes");
export type Scope = z.infer<typeof scopeSchema>;

/** What a run was started with. It is stored with the run, so every added field needs a default. */
export const runSettingsSchema = z.object({
  level: levelSchema,
  /** A level that was chosen for this review wins over the repository's; a default does not. */
  levelWasChosen: z.boolean().default(true),
  gates: gatesSchema.default([]),
  /** Unless the gates were chosen for this review, `visual` gates only a repository that configures it. */
  gatesWereChosen: z.boolean().default(false),
  juryOnDoubt: z.boolean().default(false),
  proveSerious: z.boolean().default(false),
  /** A pipeline's, by name. */
  inputs: z.record(z.string(), z.string()).default({}),
  /** Whether the level's reviewers take part. */
  hasPanel: z.boolean().default(true),
  /** The change's own words, redacted and frozen, so that a retry sends the prefix that the provider has cached. */
  title: z.string(),
  description: z.string(),
  limits: limitsSchema.prefault({}),
  budget: budgetSchema.prefault({}),
  /** A model about which it says nothing has the list price of its name. */
  prices: priceTableSchema.default({ date: LIST_DATE, models: {} }),
  language: languageSchema,
  /** After an earlier pass: whether to read only what the author changed since, and what is still owed. */
  scope: scopeSchema,
  learnedRules: z.array(learnedRuleSchema).default([]),
  /** In place of the built-in ones. */
  briefs: z.partialRecord(z.enum(AGENT_NAMES), z.string()).default({}),
  /** Set while reviewers that a person added run, in place of the level's own. */
  dispatches: z.array(dispatchSchema).default([]),
  /** Set while one reviewer is retried alone. */
  onlyReviewer: z.enum(REVIEWER_ROLES).nullable().default(null),
});
export type RunSettings = z.infer<typeof runSettingsSchema>;
