import { z } from "zod";
import { REVIEWER_ROLES } from "./levels";

/** They add to a pass, so they stand between `open` and `finalize`. */
export const REVIEW_STEPS = ["fan_out", "reviewer", "checks", "recheck", "consolidate", "cross_check"] as const;
/** They rest on a verdict. */
export const LATER_STEPS = ["jury", "approval", "comment", "publish"] as const;

/** They work on traces and not on a pull request, in this order and with no other step. */
export const EVOLUTION_STEPS = ["inspect", "engineer", "case_review"] as const;

export const STEP_TYPES = [
  "coder",
  "open",
  "route",
  ...REVIEW_STEPS,
  "finalize",
  ...LATER_STEPS,
  ...EVOLUTION_STEPS,
] as const;
export type StepType = (typeof STEP_TYPES)[number];

/** Stored with each run, so a field that is added must be optional. `STEP_FIELDS` says which type takes which. */
export const nodeSchema = z.object({
  id: z.string(),
  type: z.enum(STEP_TYPES),
  title: z.string(),
  needs: z.array(z.string()),
  /** `step=output`. Otherwise it is skipped, which counts as done for the steps that need it. */
  when: z.string().optional(),
  agent: z.enum(REVIEWER_ROLES).optional(),
  prompt: z.string().optional(),
  paths: z.array(z.string()).optional(),
  /** By name, when each is the one to take. */
  routes: z.record(z.string(), z.string()).optional(),
  body: z.string().optional(),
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
    { id: "recheck", type: "recheck", title: "Check fixes", needs: ["open"] },
    { id: "consolidate", type: "consolidate", title: "Consolidate", needs: ["fan_out", "recheck"] },
    { id: "cross_check", type: "cross_check", title: "Cross-check", needs: ["consolidate"] },
    { id: "finalize", type: "finalize", title: "Finalize", needs: ["cross_check", "checks"] },
  ],
};

/** A first review has no fixes to check. */
export function forFirstReview({ nodes }: Graph): Graph {
  return nodes.filter(({ type }) => type === "recheck").reduce((graph, { id }) => without(graph, id), { nodes });
}

/** What needed the step now needs what that step needed. */
export function without({ nodes }: Graph, id: string): Graph {
  const rest = nodes.filter((node) => node.id !== id);
  const inherited = nodes.find((node) => node.id === id)?.needs ?? [];
  const rewire = (node: GraphNode): GraphNode => {
    const kept = { ...node, needs: node.needs.filter((need) => need !== id) };
    const reached = upstreamOf({ nodes: rest }, kept);
    return node.needs.includes(id)
      ? { ...kept, needs: [...kept.needs, ...inherited.filter((it) => !reached.has(it))] }
      : node;
  };
  return { nodes: rest.map(rewire) };
}

/** The ids of all that it waits for, directly or not. It holds the node's own id if that is in a cycle. */
export function upstreamOf({ nodes }: Graph, { needs }: Pick<GraphNode, "needs">): Set<string> {
  const ids = new Set(needs);
  for (const id of ids) nodes.find((node) => node.id === id)?.needs.forEach((need) => ids.add(need));
  return ids;
}

export function hasStep({ nodes }: Graph, ...types: StepType[]): boolean {
  return nodes.some(({ type }) => types.includes(type));
}

/** What a run of it is started on. */
export function targetOf(graph: Graph): "pull" | "repository" | "workspace" {
  if (hasStep(graph, ...EVOLUTION_STEPS)) return "workspace";
  return hasStep(graph, "coder") ? "repository" : "pull";
}

export function conditionOf({ when }: Pick<GraphNode, "when">): { step: string; output: string } | null {
  const [step, output = ""] = when?.split("=").map((part) => part.trim()) ?? [];
  return step === undefined ? null : { step, output };
}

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
