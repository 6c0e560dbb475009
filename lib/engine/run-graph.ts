import { AppError, messageOf } from "@/lib/app-error";
import type { Ports } from "@/lib/ports/ports";
import { conditionOf, hasStep, layersOf, type Graph, type GraphNode } from "@/lib/review/graph";
import { rejectionBefore, waitsFor } from "@/lib/review/pipelines/gate";
import type { RunSettings } from "@/lib/review/run-settings";
import { runStep } from "@/lib/steps";

export type RunEnd = "finished" | "failed" | "stopped" | "waiting";

export interface RunDefinition {
  graph: Graph;
  settings: RunSettings;
}

/**
 * Runs a pipeline until it ends, a step fails, or all that is left waits for a person. A step starts as soon as those
 * that it waits for are done. The store records each step's end, so calling this again, as after a crash, carries on.
 */
export async function runGraph(run: RunDefinition, ports: Ports, signal: AbortSignal): Promise<RunEnd> {
  const ends = new Map<string, Promise<RunEnd>>();
  let early: "failed" | "stopped" | undefined;

  async function whenReady(node: GraphNode): Promise<RunEnd> {
    const before = await Promise.all(waitsFor(run.graph, node).map((id) => ends.get(id)));
    if (early) return early;
    if (before.includes("waiting")) return "waiting";
    const end = await runNode(node, run, ports, signal);
    if (end === "failed" || end === "stopped") early ??= end;
    return end;
  }

  for (const node of layersOf(run.graph).flat()) ends.set(node.id, whenReady(node));
  // An error is thrown only once every step has settled, so that a second call never runs one beside itself.
  await Promise.allSettled(ends.values());
  const all = await Promise.all(ends.values());
  return early ?? (all.includes("waiting") ? "waiting" : "finished");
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
