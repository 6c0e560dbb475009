import { isMap, parseDocument, type Document } from "yaml";
import { REVIEW_STEPS, upstreamOf, without, type Graph, type GraphNode, type StepType } from "@/lib/review/graph";

// The form edits the YAML's own document, so that comments and order survive.

export type NewStep = Omit<GraphNode, "title"> & { title?: string };

/** Also makes the steps that must come after it wait for it. */
export function addStep(yaml: string, graph: Graph, step: NewStep): string {
  const document = parseDocument(yaml);
  document.addIn(["steps"], document.createNode(step));
  const upstream = upstreamOf(graph, step);
  const waiter = graph.nodes.find(({ id, type }) => waitersFor(step.type).includes(type) && !upstream.has(id));
  if (waiter) setNeeds(document, waiter.id, [...waiter.needs, step.id]);
  if (step.type === "coder" && !document.hasIn(["inputs", "ticket"]))
    document.setIn(["inputs", "ticket"], document.createNode({}));
  return document.toString({ lineWidth: 100 });
}

/** The types of step that come after a new one of this type. */
function waitersFor(type: StepType): StepType[] {
  if (type === "coder") return ["open"];
  if (type === "checks") return ["finalize"];
  return REVIEW_STEPS.some((each) => each === type) ? ["consolidate", "cross_check", "finalize"] : [];
}

export function removeStep(yaml: string, graph: Graph, id: string): string {
  const document = parseDocument(yaml);
  for (const node of without(graph, id).nodes) if (!graph.nodes.includes(node)) setNeeds(document, node.id, node.needs);
  document.deleteIn(["steps", indexOf(document, id)]);
  return document.toString({ lineWidth: 100 });
}

function setNeeds(document: Document, id: string, needs: string[]): void {
  document.setIn(["steps", indexOf(document, id), "needs"], document.createNode(needs));
}

function indexOf(document: Document, id: string): number {
  for (let index = 0; ; index++) {
    const step = document.getIn(["steps", index]);
    if (!isMap(step) || String(step.get("id")).trim().toLowerCase() === id) return index;
  }
}
