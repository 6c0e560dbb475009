import { z } from "zod";
import {
  DEPTHS,
  parseLens,
  type BraintrustOptions,
  braintrustOptionsSchema,
  MAX_LENSES,
} from "@/lib/review/panels/lenses";
import { ADDS, MAX_WAIT_SECONDS, READS, repo_full_name, space_id, type ToolDefinition } from "./tool-parts";

const wait_seconds = z
  .number()
  .min(0)
  .max(MAX_WAIT_SECONDS)
  .default(45)
  .describe("Wait up to this long for it to end; then follow with get_panel.");

const braintrustChoices = {
  lenses: z
    .array(z.string().max(1_000))
    .max(MAX_LENSES, "A braintrust has at most five lenses. More belong in a pipeline.")
    .default([])
    .describe(
      'Of consistency, failure-modes, feasibility, operations and alternatives, or your own as "Name: its question".',
    ),
  depth: z.enum(DEPTHS).default("light").describe("thorough has five lenses, and tries to refute the key items."),
  refute_first: z.boolean().default(false).describe("Have each lens assume that the subject is flawed."),
  advisor: z.boolean().default(false).describe("Have an independent advisor check the synthesis."),
  revise: z.boolean().default(false).describe("Also write the subject anew, with the adopted changes."),
};

export function braintrustOptionsOf({
  lenses,
  refute_first,
  ...rest
}: z.infer<z.ZodObject<typeof braintrustChoices>>): BraintrustOptions {
  return braintrustOptionsSchema.parse({ ...rest, lenses: lenses.map(parseLens), refuteFirst: refute_first });
}

export const PANEL_TOOLS = {
  convene_jury: {
    description:
      "Have three jurors vote, each alone, on a Markdown plan, or on a review's verdict or one of its findings. A jury advises and changes nothing. INCOMPLETE is never a pass. It spends model tokens. Needs the review scope.",
    inputSchema: z.strictObject({
      plan: z.string().optional().describe("The whole plan. Give either this or space_id."),
      repo_full_name: repo_full_name.optional().describe("With a plan: owner/repo, which the jurors can read."),
      space_id: space_id.optional(),
      node_id: z.string().optional().describe("With space_id: one finding, in place of the verdict."),
      wait_seconds,
    }),
    annotations: ADDS,
  },
  convene_braintrust: {
    description:
      "Fork a conversation about a design, plan or policy once per lens, to find its flaws before it is fixed. Give the conversation itself and never a summary, which would carry your own framing. Not for a code diff. It spends model tokens. Needs the review scope.",
    inputSchema: z.strictObject({
      conversation_id: z.string().max(100).optional().describe("Of a conversation on the Decisions page."),
      messages: z
        .array(z.looseObject({ role: z.string() }))
        .optional()
        .describe("Or every message, unchanged, as {role, content}."),
      is_document: z.boolean().default(false).describe("The messages hold a document, and no discussion."),
      repo_full_name: repo_full_name.optional().describe("With messages: owner/repo, which the lenses can read."),
      ...braintrustChoices,
      wait_seconds,
    }),
    annotations: ADDS,
  },
  get_panel: {
    description: "Get a jury or a braintrust by its panel_id: its status and, once that is finished, its report.",
    inputSchema: z.strictObject({ panel_id: z.string().max(100), wait_seconds: wait_seconds.unwrap().default(0) }),
    annotations: READS,
  },
} satisfies Record<string, ToolDefinition>;
