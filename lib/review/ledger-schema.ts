import { z } from "zod";
import { checkDecisionSchema } from "./axes/check-decision";
import {
  DISMISS_REASONS,
  claimSchema,
  findingEditSchema,
  foldSchema,
  leadRankSchema,
  pastSchema,
  PRIORITIES,
  raisedInSchema,
  type Ledger,
} from "./finding";
import { proofSchema } from "./replay/proof";

const authorSchema = z.object({ id: z.string(), kind: z.enum(["agent", "person", "tool"]), name: z.string() });
export const linesSchema = z.object({ side: z.enum(["head", "base"]), start: z.number(), end: z.number() });

export const filingSchema = claimSchema.extend({
  id: z.string(),
  author: authorSchema,
  path: z.string().nullable(),
  lines: linesSchema.nullable(),
  originalCode: z.string().nullable(),
  suggestedCode: z.string().nullable(),
  mergedInto: z.string().nullable(),
  state: z.enum(["open", "resolved", "dismissed"]),
  dismissReason: z.enum(DISMISS_REASONS).optional(),
  edit: findingEditSchema.nullable(),
  past: pastSchema.nullable(),
  fold: foldSchema.nullable(),
  trail: z.array(z.string()).optional(),
  raisedIn: raisedInSchema.optional(),
  leadRank: leadRankSchema.optional(),
  proof: proofSchema.optional(),
  unreviewedFixSha: z.string().optional(),
});

/** A ledger as a replaced pass keeps it. Stored ones must go on parsing, so every added field needs a default. */
export const ledgerSchema: z.ZodType<Ledger> = z.object({
  filings: z.array(filingSchema),
  opinions: z.array(
    z.object({
      filingId: z.string(),
      author: authorSchema,
      stance: z.enum(["confirm", "dispute", "withdraw"]),
      reason: z.string(),
      correction: z.string().optional(),
      priority: z.enum(PRIORITIES).optional(),
    }),
  ),
  rulings: z.array(z.object({ key: z.string(), sideId: z.string().nullable(), by: authorSchema })),
  decisions: z.array(checkDecisionSchema).default([]),
});
