import { z } from "zod";
import { describeChange } from "@/lib/agents/prompts/describe-change";
import { defineTool } from "@/lib/agents/tools/tool";
import { byPath } from "@/lib/review/diff";
import { claimSchema } from "@/lib/review/finding";
import type { Level } from "@/lib/review/levels";
import { isWorthAComment } from "@/lib/review/ranking";
import { whole } from "@/lib/review/slices";
import brief from "./briefs/baseline.md";
import { runLoneAgent, type CaseContext } from "./lone-agent";
import type { CaseReview, ReportedFinding } from "./records";

const findingSchema = claimSchema.extend({ file_path: z.string().optional(), line: z.int().optional() });

/** Sends one prompt with the whole diff. Its only tool does not read the repository, so the model sees nothing else. */
export async function reviewWithOnePrompt(context: CaseContext, level: Level): Promise<Omit<CaseReview, "seconds">> {
  const files = await context.checkout.changes();
  const slices = files.filter(({ skipReason }) => skipReason === null).map(whole);
  const findings: ReportedFinding[] = [];
  const addFinding = defineTool({
    name: "add_review_node",
    description: "File one finding.",
    schema: findingSchema,
    records: true,
    run: async ({ file_path: path = null, line = null, ...claim }) => {
      const upFront = isWorthAComment(claim, level);
      findings.push({ id: `F${findings.length + 1}`, ...claim, path, line, upFront });
      return "Filed.";
    },
  });
  const { failure, usage } = await runLoneAgent(context, {
    agent: "baseline",
    assignment: { task: "review", slices },
    opening: [
      { role: "system", text: brief },
      { role: "user", text: describeChange({ title: context.title, description: "", files: byPath(files) }, slices) },
    ],
    tools: [addFinding],
  });
  return { failure, findings, notes: [], usage };
}
