import { z } from "zod";
import { claimSchema } from "./finding";

/** Of `add_review_node`, for built-in agents and MCP clients alike. */
export const filingArguments = claimSchema.extend({
  file_path: z.string().optional(),
  line: z.number().int().min(0).max(10_000_000).optional().describe("About where the quote starts."),
  original_code: z.string().optional().describe("The fewest consecutive lines that show the defect, copied exactly."),
  suggested_code: z.string().optional().describe("A complete replacement for original_code."),
});

/** Of `confirm_review_node` and `dispute_review_node`. */
export const opinionArguments = z.object({ node_id: z.string(), reason: z.string().trim().min(1).max(10_000) });
