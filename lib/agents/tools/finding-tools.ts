import { z } from "zod";
import { AppError } from "@/lib/app-error";
import type { FindingStore } from "@/lib/ports/store";
import { openFilings, planMerges } from "@/lib/review/duplicates";
import { isSerious, PRIORITIES, type Finding } from "@/lib/review/finding";
import { opinionArguments } from "@/lib/review/node-arguments";
import { defineTool, type Tool } from "./tool";

const confirmSchema = opinionArguments.extend({
  correction: z.string().trim().max(10_000).optional().describe("Only where a part of the claim is wrong."),
  priority: z.enum(PRIORITIES).optional().describe("Only where you would rate it otherwise."),
});
const rankSchema = z.object({
  own_comment: z.array(z.string()).default([]).describe("The surest first."),
  others: z.array(z.string()).default([]).describe("The rest, in order."),
});
const mergeSchema = z.object({ node_ids: z.array(z.string()).min(2) });

function requireAmong(ids: string[], allowed: string[]): void {
  const unknown = ids.filter((id) => !allowed.includes(id));
  if (unknown.length > 0)
    throw new AppError("invalid", `Not among the findings that you were given: ${unknown.join(", ")}.`);
}

export function opinionTools(store: FindingStore, agent: string, findings: Finding[]): Tool[] {
  const record = async (
    stance: "confirm" | "dispute",
    { node_id, reason, correction, priority }: z.output<typeof confirmSchema>,
    callKey: string,
  ): Promise<string> => {
    requireAmong(
      [node_id],
      findings.map(({ id }) => id),
    );
    const differs = priority !== findings.find(({ id }) => id === node_id)?.priority;
    const amendment = { correction: correction || undefined, priority: differs ? priority : undefined };
    await store.addOpinion({ id: callKey, filingId: node_id, agent, stance, reason, ...amendment });
    return "Recorded.";
  };
  return [
    defineTool({
      name: "confirm_review_node",
      description: "Confirm a finding that you tried to refute and could not. The reason names the code that shows it.",
      schema: confirmSchema,
      records: true,
      run: (args, callKey) => record("confirm", args, callKey),
    }),
    defineTool({
      name: "dispute_review_node",
      description: "Dispute a finding that you refuted. The reason names the code that shows it to be wrong.",
      schema: opinionArguments,
      records: true,
      run: (args, callKey) => record("dispute", args, callKey),
    }),
  ];
}

export function rankTool(store: FindingStore, findings: Finding[]): Tool {
  return defineTool({
    name: "rank_review_nodes",
    description: "Order the findings. Of those that you merge, name any one.",
    schema: rankSchema,
    records: true,
    run: async ({ own_comment: chosen, others }) => {
      requireAmong(
        [...chosen, ...others],
        findings.map(({ id }) => id),
      );
      // A P0 or P1 that the lead forgot gets no rank, and so comes before those that have one.
      const order = [
        ...new Set([...chosen, ...others, ...findings.filter((each) => !isSerious(each)).map(({ id }) => id)]),
      ];
      await store.saveRanking(order.map((id, position) => ({ id, position, chosen: chosen.includes(id) })));
      return "Ranked.";
    },
  });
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
