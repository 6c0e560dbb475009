import type { ToolAnnotations } from "@modelcontextprotocol/sdk/types.js";
import { z } from "zod";

export const MAX_WAIT_SECONDS = 600;

export interface ToolDefinition<Schema extends z.ZodObject = z.ZodObject> {
  description: string;
  /** Strict, so that a misspelt argument is an error and not a default. */
  inputSchema: Schema;
  annotations: ToolAnnotations;
}

export const READS = { readOnlyHint: true };
export const ADDS = { destructiveHint: false };

export const space_id = z.string().max(100).describe("From start_ai_review or get_review.");
export const repo_full_name = z
  .string()
  .trim()
  .regex(/^[\w.-]{1,100}\/[\w.-]{1,100}$/, "Give it as owner/repo")
  .describe("owner/repo");
export const pr_number = z.int32().positive();
