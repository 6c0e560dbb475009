import { z } from "zod";
import { AppError } from "@/lib/app-error";
import type { Checkout } from "@/lib/ports/checkout";
import type { FindingStore } from "@/lib/ports/store";
import { planMerges, sameDefect } from "@/lib/review/duplicates";
import { claimSchema } from "@/lib/review/finding";
import { placeFinding } from "./place-finding";
import { defineTool, type Tool } from "./tool";

const addSchema = claimSchema.extend({
  file_path: z.string().optional(),
  line: z
    .number()
    .int()
    .min(0)
    .max(10_000_000)
    .optional()
    .describe("About where the quote starts; tells several matches apart."),
  original_code: z.string().optional().describe("The fewest consecutive lines that show the defect, copied exactly."),
  suggested_code: z
    .string()
    .optional()
    .describe("A complete replacement for original_code. Leave out unless the fix is small and whole."),
});
const opinionSchema = z.object({ node_id: z.string(), reason: z.string().trim().min(1).max(10_000) });
const mergeSchema = z.object({ node_ids: z.array(z.string()).min(2) });

/** The author is bound here: no argument can claim to be someone else. */
export function addFindingTool(store: FindingStore, checkout: Checkout, agent: string): Tool {
  return defineTool({
    name: "add_review_node",
    description: "File one finding. Filing the same one again updates it.",
    schema: addSchema,
    records: true,
    run: async (args, callKey) => {
      const filing = { ...claimSchema.parse(args), ...(await placeFinding(checkout, args)) };
      const earlier = (await store.filingsBy(agent, filing.path)).find((other) => sameDefect(other, filing));
      const id = earlier?.id ?? callKey;
      await store.saveFiling({ ...filing, id, agent });
      const lines = filing.lines ? ` at ${filing.path}:${filing.lines.start}-${filing.lines.end}` : "";
      return `${id === callKey ? "Filed" : "Updated"} ${id}${lines}.`;
    },
  });
}

function requireAmong(ids: string[], allowed: string[]): void {
  const unknown = ids.filter((id) => !allowed.includes(id));
  if (unknown.length > 0)
    throw new AppError("invalid", `Not among the findings that you were given: ${unknown.join(", ")}.`);
}

export function opinionTools(store: FindingStore, agent: string, findingIds: string[]): Tool[] {
  const descriptions = {
    confirm: "Confirm a finding that you tried to refute and could not. The reason names the code that shows it.",
    dispute: "Dispute a finding that you refuted. The reason names the code that shows it to be wrong.",
  };
  return (["confirm", "dispute"] as const).map((stance) =>
    defineTool({
      name: `${stance}_review_node`,
      description: descriptions[stance],
      schema: opinionSchema,
      records: true,
      run: async ({ node_id, reason }, callKey) => {
        requireAmong([node_id], findingIds);
        await store.addOpinion({ id: callKey, filingId: node_id, agent, stance, reason });
        return "Recorded.";
      },
    }),
  );
}

export function mergeTool(store: FindingStore, findingIds: string[]): Tool {
  return defineTool({
    name: "merge_review_nodes",
    description: "Name findings that are one defect, which one fix would end. Every opinion in them is kept.",
    schema: mergeSchema,
    records: true,
    run: async ({ node_ids }) => {
      requireAmong(node_ids, findingIds);
      // A person may have closed one since the lead was given it, and a merge must not close the others with it.
      const open = (await store.ledger()).filings.filter(({ state }) => state === "open");
      await store.merge(planMerges(open, [node_ids]));
      return "Merged.";
    },
  });
}
