import { AppError, messageOf } from "@/lib/app-error";
import type { Ports } from "@/lib/ports/ports";
import { conditionOf, hasStep, layersOf, type Graph, type GraphNode } from "@/lib/review/graph";
import { rejectionBefore } from "@/lib/review/pipelines/gate";
import type { RunSettings } from "@/lib/review/run-settings";
import { runStep } from "@/lib/steps";

export type RunEnd = "finished" | "failed" | "stopped" | "waiting";

export interface RunDefinition {
  graph: Graph;
  settings: RunSettings;
}

/**
 * Runs a pipeline until it ends, a step fails, or one waits for a person. A durable runner replays this function, so outside
 * `runner.step` it has no I/O, clock or randomness, and each node is exactly one step, started in the graph's order.
 */
export async function runGraph(run: RunDefinition, ports: Ports): Promise<RunEnd> {
  for (const layer of layersOf(run.graph)) {
    const ends = await Promise.all(
      layer.map((node) => ports.runner.step(node.id, (signal) => runNode(node, run, ports, signal))),
    );
    const early = ends.filter((end) => end !== "finished");
    if (early.length > 0) return early.find((end) => end !== "waiting") ?? "waiting";
  }
  return "finished";
}

async function runNode(
  node: GraphNode,
  { graph, settings }: RunDefinition,
  { forStep, isPassing }: Ports,
  signal: AbortSignal,
): Promise<RunEnd> {
  const ports = await forStep();
  const { store } = ports;
  const start = await store.startStep(node.id);
  if (start !== "started") return start === "done" ? "finished" : "stopped";

  // Ends the step's other agents when one of them throws.
  const ended = new AbortController();
  try {
    const condition = conditionOf(node);
    const ends = condition || hasStep(graph, "approval") ? await store.stepEnds() : {};
    const applies = !condition || ends[condition.step]?.output === condition.output;
    const rejection = applies && rejectionBefore(graph, node, ends);
    if (rejection) {
      await store.endStep(node.id, { status: "skipped", note: `"${rejection.title}" was rejected.` });
      return "finished";
    }
    const context = { node: node.id, step: node, settings, signal: AbortSignal.any([signal, ended.signal]) };
    const result = applies ? await runStep(ports, context) : "skipped";
    if (result === "waiting") return result;
    await store.endStep(node.id, result === "skipped" ? { status: result } : { status: "finished", ...result });
    return "finished";
  } catch (error) {
    if (signal.aborted) return "stopped";
    if (isPassing?.(error)) throw error;
    const note = error instanceof AppError ? error.message : `Unexpected error in "${node.title}": ${messageOf(error)}`;
    await store.endStep(node.id, { status: "failed", note });
    return "failed";
  } finally {
    ended.abort();
  }
}
