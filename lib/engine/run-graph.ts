import { AppError, messageOf } from "@/lib/app-error";
import type { Ports } from "@/lib/ports/ports";
import { layersOf, type Graph, type GraphNode } from "@/lib/review/graph";
import type { RunSettings } from "@/lib/review/run-settings";
import { STEPS } from "@/lib/steps";

export type RunEnd = "finished" | "failed" | "stopped";

export interface RunDefinition {
  graph: Graph;
  settings: RunSettings;
}

/**
 * Runs a pipeline until it ends or a step fails. A durable runner replays this function, so outside `runner.step` it has
 * no I/O, clock or randomness, and each node is exactly one step, started in the graph's order.
 */
export async function runGraph({ graph, settings }: RunDefinition, ports: Ports): Promise<RunEnd> {
  for (const layer of layersOf(graph)) {
    const ends = await Promise.all(
      layer.map((node) => ports.runner.step(node.id, (signal) => runNode(node, settings, ports, signal))),
    );
    const early = ends.find((end) => end !== "finished");
    if (early) return early;
  }
  return "finished";
}

async function runNode(node: GraphNode, settings: RunSettings, ports: Ports, signal: AbortSignal): Promise<RunEnd> {
  const { store } = ports;
  const start = await store.startStep(node.id);
  if (start !== "started") return start === "done" ? "finished" : "stopped";

  // Ends the step's other agents when one of them throws.
  const ended = new AbortController();
  try {
    const note = await STEPS[node.type]({
      ...ports,
      node: node.id,
      settings,
      signal: AbortSignal.any([signal, ended.signal]),
    });
    await store.endStep(node.id, { status: "finished", note });
    return "finished";
  } catch (error) {
    if (signal.aborted) return "stopped";
    const note = error instanceof AppError ? error.message : `Unexpected error in "${node.title}": ${messageOf(error)}`;
    await store.endStep(node.id, { status: "failed", note });
    return "failed";
  } finally {
    ended.abort();
  }
}
