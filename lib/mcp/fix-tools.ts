import { z } from "zod";
import { MAX_FINDINGS_PER_FIX } from "@/lib/review/fix";
import { ADDS, MAX_WAIT_SECONDS, type ToolDefinition } from "./tool-parts";

const id = z.string().max(100);

export const FIX_TOOLS = {
  fix_finding: {
    description:
      "Have an agent write a patch for a finding, or for several, at the pull request's head. It writes nothing to GitHub. `fix.patch` is for git apply; `fix.label` is proven, tests_pass, not_run or tests_fail; `fix` is null while it runs.",
    inputSchema: z.strictObject({
      node_id: id.optional(),
      node_ids: z.array(id).max(MAX_FINDINGS_PER_FIX).optional().describe("For one patch that fixes several."),
      fix_id: id.optional().describe("To go on waiting for one that was started."),
      wait_seconds: z
        .number()
        .min(0)
        .max(MAX_WAIT_SECONDS)
        .default(45)
        .describe("Wait up to this long. If it is still running, call again with fix_id alone."),
    }),
    annotations: ADDS,
  },
  publish_fix: {
    description:
      "Commit the patch that fix_finding returned to the pull request's branch, or post it as suggestions. A commit is a fast-forward from the head that the patch was written for. Calling again sends nothing twice.",
    inputSchema: z.strictObject({ fix_id: id, as: z.enum(["commit", "suggestions"]) }),
    annotations: { ...ADDS, idempotentHint: true, openWorldHint: true },
  },
} satisfies Record<string, ToolDefinition>;
