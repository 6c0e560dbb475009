import { z } from "zod";
import { AppError } from "@/lib/app-error";
import type { FindingStore } from "@/lib/ports/store";
import { openFilings, planMerges } from "@/lib/review/duplicates";
import { opinionArguments } from "@/lib/review/node-arguments";
import { defineTool, type Tool } from "./tool";

const mergeSchema = z.object({ node_ids: z.array(z.string()).min(2) });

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
      schema: opinionArguments,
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
      await store.merge(planMerges(openFilings(await store.ledger()), [node_ids]));
      return "Merged.";
    },
  });
}
