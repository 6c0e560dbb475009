import { z } from "zod";

export const STEP_TYPES = ["open", "fan_out", "checks", "recheck", "cross_check", "consolidate", "finalize"] as const;
export type StepType = (typeof STEP_TYPES)[number];

const nodeSchema = z.object({
  id: z.string(),
  type: z.enum(STEP_TYPES),
  title: z.string(),
  needs: z.array(z.string()),
});
export type GraphNode = z.infer<typeof nodeSchema>;

/** A pipeline as data. A node comes after every node that it needs. */
export const graphSchema = z.object({ nodes: z.array(nodeSchema) });
export type Graph = z.infer<typeof graphSchema>;

export const PR_REVIEW: Graph = {
  nodes: [
    { id: "open", type: "open", title: "Check out", needs: [] },
    { id: "fan_out", type: "fan_out", title: "Review", needs: ["open"] },
    { id: "checks", type: "checks", title: "Checks", needs: ["open"] },
    { id: "cross_check", type: "cross_check", title: "Cross-check", needs: ["fan_out"] },
    { id: "consolidate", type: "consolidate", title: "Consolidate", needs: ["cross_check"] },
    { id: "finalize", type: "finalize", title: "Finalize", needs: ["consolidate", "checks"] },
  ],
};

/** `pr_review` after an earlier pass: its findings are checked again while the reviewers read. */
export const PR_REREVIEW: Graph = {
  nodes: PR_REVIEW.nodes.flatMap((node): GraphNode[] =>
    node.type === "cross_check"
      ? [
          { id: "recheck", type: "recheck", title: "Check fixes", needs: ["open"] },
          { ...node, needs: [...node.needs, "recheck"] },
        ]
      : [node],
  ),
};

/** The nodes in the order in which they can run; those of one layer do not need each other. */
export function layersOf({ nodes }: Graph): GraphNode[][] {
  const depths = new Map<string, number>();
  const layers: GraphNode[][] = [];
  for (const node of nodes) {
    const depth = Math.max(-1, ...node.needs.map((id) => depths.get(id) ?? -1)) + 1;
    depths.set(node.id, depth);
    (layers[depth] ??= []).push(node);
  }
  return layers;
}
