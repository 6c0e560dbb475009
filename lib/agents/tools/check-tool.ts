import { z } from "zod";
import { AppError } from "@/lib/app-error";
import type { Checkout } from "@/lib/ports/checkout";
import { findQuote } from "@/lib/review/anchor";
import type { Finding } from "@/lib/review/finding";
import { REPLAY_STATUSES, replayResultSchema } from "@/lib/review/replay/result";
import type { FixCheck } from "@/lib/review/rereview/fix-check";
import { defineTool, type Tool } from "./tool";

const evidenceSchema = z.object({
  path: z.string(),
  quote: z
    .string()
    .max(4_000)
    .optional()
    .describe("Consecutive lines at the head, copied exactly. Leave out only for a file that is gone."),
});
const reportSchema = z.object({
  node_id: z.string(),
  status: z.enum(REPLAY_STATUSES),
  summary: z.string().trim().min(1).max(1_000).describe("One sentence."),
  evidence: z.array(evidenceSchema).max(5).default([]),
  reason: z.string().trim().max(2_000).optional().describe("Required for blocked."),
});

/**
 * Evidence is what code finds at the head during this call, never what the model says is there.
 *
 * @param touchedPaths the files that the author changed since the finding was last checked
 */
export function checkTool(
  save: (check: FixCheck) => Promise<void>,
  checkout: Checkout,
  finding: Finding,
  touchedPaths: Set<string>,
): Tool {
  const { headSha } = checkout.commits;

  async function verify({ path, quote }: z.infer<typeof evidenceSchema>): Promise<FixCheck["evidence"][number]> {
    const text = await checkout.readFile(path, "head");
    if (text === null && (path === finding.path || touchedPaths.has(path)))
      return { ref: `${headSha.slice(0, 12)}:${path}`, code: null };
    const [match] = findQuote(text ?? "", quote ?? "");
    if (!match)
      throw new AppError(
        "invalid",
        `That quote is not in ${path} at the head. Read the file, and copy its lines exactly.`,
      );
    return { ref: `${headSha.slice(0, 12)}:${path}:${match.start}-${match.end}`, code: match.code };
  }

  return defineTool({
    name: "report_check",
    description: "Say whether one earlier finding still holds at the head.",
    schema: reportSchema,
    records: true,
    run: async ({ node_id, status, summary, evidence: stated, reason }) => {
      if (node_id !== finding.id) throw new AppError("invalid", `The finding that you were given is ${finding.id}.`);
      const evidence = await Promise.all(stated.map(verify));
      const result = replayResultSchema.safeParse({
        version: 1,
        status,
        summary,
        evidence_refs: evidence.map(({ ref }) => ref),
        ...(reason && { reason }),
      });
      if (!result.success) throw new AppError("invalid", result.error.issues.map(({ message }) => message).join(" "));
      // Otherwise a model's objection alone could turn a serious finding into Ship.
      if (status === "closed" && !finding.past?.codeChanged && !stated.some(({ path }) => touchedPaths.has(path))) {
        throw new AppError(
          "invalid",
          "The author changed neither this finding's code nor any file that you cite, so nothing fixed it. Answer next_run or blocked.",
        );
      }
      await save({ headSha, result: result.data, evidence });
      return "Recorded.";
    },
  });
}
