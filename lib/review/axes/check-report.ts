import { z } from "zod";

/** The axes that rest on a check's report. The others derive from what the reviewers read and found. */
const CHECKED_AXES = ["api_contract", "visual", "secrets", "test_gap", "static_analysis"] as const;
export type CheckedAxis = (typeof CHECKED_AXES)[number];

const contractChangeSchema = z.object({
  kind: z.literal("contract"),
  id: z.string(),
  /** The spec's file. */
  path: z.string(),
  /** The operation or type, such as `POST /orders` or `Order.total`. */
  location: z.string(),
  description: z.string(),
  breaking: z.boolean(),
});
export type ContractChange = z.infer<typeof contractChangeSchema>;

const visualChangeSchema = z.object({
  kind: z.literal("visual"),
  id: z.string(),
  /** A snapshot's path in the repository, or a screenshot's in the render folder. */
  path: z.string(),
  source: z.enum(["snapshot", "render"]),
  /** Artifact names. An added image has no `before`, and a removed one no `after`. */
  before: z.string().nullable(),
  after: z.string().nullable(),
  /** Null unless both images exist and their pixels can be read. */
  difference: z
    .object({ marked: z.string(), changedPixels: z.number().int(), totalPixels: z.number().int() })
    .nullable(),
});
export type VisualChange = z.infer<typeof visualChangeSchema>;

const secretHitSchema = z.object({
  kind: z.literal("secret"),
  id: z.string(),
  path: z.string(),
  line: z.number().int(),
  /** The pattern that matched. The value is never kept. */
  rule: z.string(),
  /** Any other is hidden from the reviewers too, and only warns. */
  confident: z.boolean().default(true),
});
export type SecretHit = z.infer<typeof secretHitSchema>;

const untestedFileSchema = z.object({ kind: z.literal("untested"), id: z.string(), path: z.string() });

/** A linter whose results were given. They are findings, and not items. */
const linterSchema = z.object({
  kind: z.literal("linter"),
  id: z.string(),
  tool: z.string(),
  /** Says which of its results are not among the findings, and why. */
  note: z.string().optional(),
  /** Errors on changed lines for which the findings had no room. */
  unlistedErrors: z.number().int().optional(),
});
export type Linter = z.infer<typeof linterSchema>;

/** Its id derives from what changed and from nothing else, so a decision on it holds while the change is the same. */
const checkItemSchema = z.discriminatedUnion("kind", [
  contractChangeSchema,
  visualChangeSchema,
  secretHitSchema,
  untestedFileSchema,
  linterSchema,
]);
export type CheckItem = z.infer<typeof checkItemSchema>;

/** Something that a check should have examined and could not. */
const gapSchema = z.object({
  /** Derives from what went unexamined, so that a waiver ends when that changes. */
  id: z.string(),
  /** The cause and the fix, in whole sentences. */
  text: z.string(),
});
export type Gap = z.infer<typeof gapSchema>;

/** What one check found in one pass. */
export const checkReportSchema = z.object({
  axis: z.enum(CHECKED_AXES),
  /** How many specs, images or files were examined. None, with no gap, means that there was nothing to check. */
  examined: z.number().int(),
  items: z.array(checkItemSchema),
  gaps: z.array(gapSchema),
});
export type CheckReport = z.infer<typeof checkReportSchema>;
