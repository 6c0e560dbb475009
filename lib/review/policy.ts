import { z } from "zod";
import { DEFAULT_GATES, gatesSchema } from "./axes/axis";
import { budgetSchema, DEFAULT_DAILY_TOKEN_BUDGET } from "./cost/budget";
import { DEFAULT_LEVEL, levelSchema } from "./levels";
import { DEFAULT_LAYOUT, layoutSchema } from "./publish/layout";
import { notALogin } from "./publish/markers";
import { languageSchema } from "./run-settings";

const loginSchema = z.string().refine((text) => !notALogin(text), { error: ({ input }) => notALogin(String(input)) });

/** A workspace's policy. Every field has a default, so that a policy stored by an earlier release still parses. */
export const policySchema = z.object({
  level: levelSchema.default(DEFAULT_LEVEL),
  gates: gatesSchema.default(DEFAULT_GATES),
  /** Convene a jury by itself on a Block that rests on unconfirmed findings, and on a disputed P0. */
  juryOnDoubt: z.boolean().default(false),
  /** Prove every P0 and P1 bug after a review, where the sandbox is on. */
  proveSerious: z.boolean().default(false),
  /** Read at each publication, unlike the rest, which a review keeps from its start. */
  layout: layoutSchema.default(DEFAULT_LAYOUT),
  /** The GitHub logins under which CI runs `review --publish`. Their markers count. Read at each publication too. */
  ciLogins: z.array(loginSchema).max(20, "Name at most 20 CI identities.").default([]),
  /** Answer and resolve published threads, and update the check run, without a publication. It applies at once. */
  keepThreadsCurrent: z.boolean().default(false),
  language: languageSchema,
  tokenBudget: budgetSchema.shape.tokens,
  costBudget: budgetSchema.shape.cost,
  dailyTokenBudget: budgetSchema.shape.tokens.unwrap().default(DEFAULT_DAILY_TOKEN_BUDGET),
  dailyCostBudget: budgetSchema.shape.cost,
});
export type Policy = z.infer<typeof policySchema>;
