import { conditionOf, layersOf, upstreamOf, type Graph, type GraphNode } from "@/lib/review/graph";
import { isStale } from "@/lib/review/pass";
import { shortSha } from "@/lib/util/format";
import { writesOf } from "./step-kinds";
import { placeholdersIn } from "./template";

type Outputs = Record<string, { output?: string | null } | undefined>;

/**
 * The ids of the steps that must be done before this one starts. Besides its needs, a write to GitHub waits for each
 * approval that is drawn in an earlier column: whoever reads that picture takes the write to be behind it.
 */
export function waitsFor(graph: Graph, node: GraphNode): string[] {
  if (writesOf({ nodes: [node] }).length === 0) return node.needs;
  const layers = layersOf(graph);
  const own = layers.findIndex((layer) => layer.includes(node));
  const approvals = layers.slice(0, own).flatMap((layer) => layer.filter(({ type }) => type === "approval"));
  return [...node.needs, ...approvals.map(({ id }) => id)];
}

/**
 * The rejected approval that keeps a step from running. A rejection stops all that comes after it, except for the steps
 * that are there for it: those whose `when` leads to it, and a comment that quotes the decision.
 */
export function rejectionBefore(graph: Graph, node: GraphNode, ends: Outputs): GraphNode | undefined {
  const upstream = upstreamOf(graph, node);
  const asked = graph.nodes.find(({ id }) => id === conditionOf(node)?.step);
  const quoted = placeholdersIn(node.body ?? "").flatMap(({ of, name }) => (of === "step" ? [name] : []));
  const isFor = (id: string): boolean =>
    quoted.includes(id) || (asked !== undefined && (asked.id === id || upstreamOf(graph, asked).has(id)));
  return graph.nodes.find(
    ({ id, type }) => type === "approval" && upstream.has(id) && ends[id]?.output === "rejected" && !isFor(id),
  );
}

/** What people made of a run's approvals. One rejection outweighs any approval. */
export function decisionOf({ nodes }: Graph, ends: Outputs): "approved" | "rejected" | null {
  const outputs = nodes.filter(({ type }) => type === "approval").map(({ id }) => ends[id]?.output);
  return (["rejected", "approved"] as const).find((decision) => outputs.includes(decision)) ?? null;
}

interface Change {
  headSha: string;
  baseRef: string;
}

/** Why nobody can decide on this change now. A run that a merge started is about the merged pull request, and goes on. */
export function whyUndecidable(
  reviewed: Change,
  pull: Change & { state: string },
  trigger: string | null,
): string | null {
  if (pull.state !== "open" && !(pull.state === "merged" && trigger === "merged"))
    return `This pull request is ${pull.state}, so there is nothing to approve or reject.`;
  return isStale(reviewed, pull)
    ? `This run is about ${shortSha(reviewed.headSha)} on ${reviewed.baseRef}, and the pull request has moved on. Run the pipeline again.`
    : null;
}
