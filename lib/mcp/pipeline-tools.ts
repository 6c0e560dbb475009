import { z } from "zod";
import { MAX_WAIT_SECONDS, pr_number, READS, repo_full_name, type ToolDefinition } from "./tool-parts";

export const PIPELINE_TOOLS = {
  list_pipelines: {
    description: "List the pipelines, with their inputs and triggers, and what each writes to GitHub.",
    inputSchema: z.strictObject({}),
    annotations: READS,
  },
  run_pipeline: {
    description:
      "Start a pipeline on a pull request or, if it has a coder, on a ticket. It returns at once; follow with get_pipeline_run. Most pipelines write to GitHub with no preview: start one only when your user asked for that, or use dry_run. Needs the review scope, and the publish scope to write.",
    inputSchema: z.strictObject({
      pipeline: z.string().max(100),
      repo_full_name,
      pr_number: pr_number.optional(),
      issue_number: pr_number
        .optional()
        .describe("For a coder: the GitHub issue that is its ticket. Or give inputs.ticket."),
      inputs: z.record(z.string(), z.string()).default({}),
      dry_run: z.boolean().default(false).describe("Show what would be posted, and post nothing."),
    }),
    annotations: { destructiveHint: true },
  },
  get_pipeline_run: {
    description:
      "Get a run: its status (queued, running, waiting for a person, finished, failed, cancelled), and each step with its output.",
    inputSchema: z.strictObject({
      run_id: z.string().max(100),
      wait_seconds: z
        .number()
        .min(0)
        .max(MAX_WAIT_SECONDS)
        .default(0)
        .describe("Wait up to this long for it to end or to wait for a person."),
    }),
    annotations: READS,
  },
} satisfies Record<string, ToolDefinition>;
