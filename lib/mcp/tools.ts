import { z } from "zod";
import { KINDS, STATUSES } from "@/lib/review/finding";
import { LEVELS, REVIEWER_ROLES } from "@/lib/review/levels";
import { filingArguments, opinionArguments } from "@/lib/review/node-arguments";
import { SELECTIONS } from "@/lib/review/publish/selection";
import { FIX_TOOLS } from "./fix-tools";
import { PANEL_TOOLS } from "./panel-tools";
import { PIPELINE_TOOLS } from "./pipeline-tools";
import { REPLAY_TOOLS } from "./replay-tools";
import { ADDS, MAX_WAIT_SECONDS, pr_number, READS, repo_full_name, space_id, type ToolDefinition } from "./tool-parts";

export const level = z.enum(LEVELS).optional().describe("Who reviews. Leave out for the repository's usual level.");

const opinion = z.strictObject({ space_id, ...opinionArguments.shape });
const closing = opinion.partial({ reason: true });

/** The tools of a server. These definitions are all that the stdio bridge knows of them, so they load nothing of the server. */
export const TOOLS = {
  start_ai_review: {
    description:
      "Start a panel review of an open pull request, adding it to the workspace if need be. It returns at once with the space_id and the URL, also when a review is already running; follow with get_review. It spends model tokens and posts nothing to GitHub. Needs the review scope.",
    inputSchema: z.strictObject({ repo_full_name, pr_number, level }),
    annotations: ADDS,
  },
  get_review: {
    description:
      "Get the latest review by space_id, or by repo_full_name and pr_number: its status, verdict, reasons and worst findings. The verdict is null until the review has finished; read summary before you rely on it.",
    inputSchema: z.strictObject({
      space_id: space_id.optional(),
      repo_full_name: repo_full_name.optional(),
      pr_number: pr_number.optional(),
      wait_seconds: z
        .number()
        .min(0)
        .max(MAX_WAIT_SECONDS)
        .default(0)
        .describe("Wait up to this long for a running review to end. Many clients give up on a call after 60."),
    }),
    annotations: READS,
  },
  list_review_nodes: {
    description:
      "List the findings of a review, in the order of their rank. Pass next_cursor as cursor for the next page.",
    inputSchema: z.strictObject({
      space_id,
      kind: z.enum(KINDS).optional(),
      status: z.enum(STATUSES).optional(),
      cursor: z.string().max(100).optional(),
      limit: z.int().min(1).max(100).default(25),
    }),
    annotations: READS,
  },
  add_review_node: {
    description:
      "File one finding on the reviewed commit. Its lines come from where original_code is found in file_path. Filing the same one again updates it. Needs the review scope.",
    inputSchema: z.strictObject({ space_id, ...filingArguments.shape }),
    annotations: ADDS,
  },
  confirm_review_node: {
    description:
      "Confirm someone else's finding that you tried to refute and could not. The reason names the code that shows it. Needs the review scope.",
    inputSchema: opinion,
    annotations: ADDS,
  },
  dispute_review_node: {
    description:
      "Dispute someone else's finding that you refuted. It stays open, with your reason beside it. Needs the review scope.",
    inputSchema: opinion,
    annotations: ADDS,
  },
  dismiss_review_node: {
    description:
      "Dismiss a finding as wrong or unwanted: it leaves the verdict and is not published. A person can undo it. Needs the triage scope.",
    inputSchema: closing,
    annotations: { idempotentHint: true },
  },
  resolve_review_node: {
    description:
      "Mark a finding as fixed: it leaves the verdict and is not published. A person can undo it. Needs the triage scope.",
    inputSchema: closing,
    annotations: { idempotentHint: true },
  },
  finalize_review: {
    description:
      "Recompute the verdict of a finished review from its live findings. It asks no model and never improves coverage. Needs the review scope.",
    inputSchema: z.strictObject({ space_id }),
    annotations: { ...ADDS, idempotentHint: true },
  },
  dispatch_reviewers: {
    description:
      "Send chosen reviewers to chosen files of a finished review. It returns at once with who was dispatched and which roles matched no agent; follow with get_review. It spends model tokens. Needs the review scope.",
    inputSchema: z.strictObject({
      space_id,
      reviewers: z
        .array(
          z.strictObject({
            role: z.string().describe(`One of ${REVIEWER_ROLES.join(", ")}.`),
            scope: z.array(z.string()).optional().describe("Globs. Leave out for every changed file."),
            prompt_override: z.string().optional().describe("In place of the role's brief."),
          }),
        )
        .min(1),
      concurrency: z.int().min(1).optional(),
    }),
    annotations: ADDS,
  },
  publish_review_to_github: {
    description:
      "Post the review to the pull request as one GitHub review, which cannot be taken back. Call it only when your user asked for that. Calling it again posts nothing unless there is news. Needs the publish scope.",
    inputSchema: z.strictObject({
      space_id,
      selection: z
        .enum(SELECTIONS)
        .default("consensus")
        .describe("Only the consensus-ready findings, or every live one."),
      approve_on_ship: z
        .boolean()
        .default(false)
        .describe("Approve if the verdict is ship. Otherwise that is a comment."),
    }),
    annotations: { destructiveHint: true, idempotentHint: true },
  },
  ...PANEL_TOOLS,
  ...PIPELINE_TOOLS,
  ...REPLAY_TOOLS,
  ...FIX_TOOLS,
} satisfies Record<string, ToolDefinition>;

export type ToolName = keyof typeof TOOLS;
export type Arguments<Name extends ToolName> = z.output<(typeof TOOLS)[Name]["inputSchema"]>;

export const TOOL_NAMES = Object.keys(TOOLS) as ToolName[];
