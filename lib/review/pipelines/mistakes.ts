import {
  conditionOf,
  EVOLUTION_STEPS,
  targetOf,
  LATER_STEPS,
  REVIEW_STEPS,
  upstreamOf,
  type GraphNode,
  type StepType,
} from "@/lib/review/graph";
import { RESULTS } from "@/lib/review/panels/jury";
import { STEP_KINDS, type StepField } from "./step-kinds";
import { placeholdersIn } from "./template";

export interface Mistake {
  /** Within `steps`. */
  path: (string | number)[];
  message: string;
}

type Say = (field: string, message: string) => void;

const FIELDS: StepField[] = ["agent", "prompt", "paths", "routes", "body"];

/** What keeps these steps from being a pipeline that can run to its end. */
export function findMistakes(nodes: GraphNode[], inputs: string[]): Mistake[] {
  const mistakes: Mistake[] = [];
  const each = (check: (node: GraphNode, say: Say) => void): void =>
    nodes.forEach((node, index) =>
      check(node, (field, message) => mistakes.push({ path: [index, field], message: `Step "${node.id}" ${message}` })),
    );

  each((node, say) => checkWiring(node, nodes, say));
  // The rest would only repeat these.
  if (mistakes.length > 0) return mistakes;
  if (targetOf({ nodes }) === "workspace") {
    const inPlace = ({ type, needs, when }: GraphNode, index: number): boolean =>
      type === EVOLUTION_STEPS[index] && needs.join() === (nodes[index - 1]?.id ?? "") && !when;
    if (nodes.length === EVOLUTION_STEPS.length && nodes.every(inPlace)) return [];
    const message = `The steps ${EVOLUTION_STEPS.join(", ")} go together, each after the one before, and with no others.`;
    return [{ path: [], message }];
  }
  for (const type of ["open", "finalize"]) {
    if (!nodes.some((node) => node.type === type))
      mistakes.push({ path: [], message: `A pipeline needs a step of type ${type}.` });
  }
  each((node, say) => {
    checkFields(node, say);
    checkOrder(node, nodes, say);
    checkReferences(node, nodes, inputs, say);
  });
  return mistakes;
}

function checkWiring(node: GraphNode, nodes: GraphNode[], say: Say): void {
  const earlier = nodes.slice(0, nodes.indexOf(node));
  if (earlier.some(({ id }) => id === node.id)) say("id", "is there twice.");
  if (!STEP_KINDS[node.type].repeats && earlier.some(({ type }) => type === node.type))
    say("type", `is a second ${node.type}, and a pipeline has only one.`);
  for (const need of node.needs)
    if (!nodes.some(({ id }) => id === need)) say("needs", `needs "${need}", which is no step.`);

  const upstream = upstreamOf({ nodes }, node);
  const cycle = nodes.filter((other) => upstream.has(other.id) && upstreamOf({ nodes }, other).has(node.id));
  if (cycle[0] === node) say("needs", `is in a cycle: ${cycle.map(({ id }) => id).join(", ")} wait for each other.`);
}

function checkFields(node: GraphNode, say: Say): void {
  const { required = [], optional = [] } = STEP_KINDS[node.type];
  for (const field of FIELDS) {
    if (node[field] === undefined && required.includes(field)) say("type", `lacks its ${field}.`);
    if (node[field] !== undefined && ![...required, ...optional].includes(field))
      say(field, `is of type ${node.type}, which takes no ${field}.`);
  }
  if (node.routes && Object.keys(node.routes).length < 2) say("routes", "needs two routes or more.");
  if (node.when !== undefined && ["coder", "open", "finalize"].includes(node.type))
    say("when", "always runs, so it takes no when.");
}

function checkOrder(node: GraphNode, nodes: GraphNode[], say: Say): void {
  const among = (types: readonly StepType[]): boolean => types.includes(node.type);
  const before: StepType[] = [
    ...(node.type === "open" ? (["coder"] as const) : []),
    ...(among([...REVIEW_STEPS, "route", "finalize"]) ? (["open"] as const) : []),
    ...(node.type === "finalize" ? REVIEW_STEPS : []),
    ...(among(LATER_STEPS) ? (["finalize"] as const) : []),
  ];
  const upstream = upstreamOf({ nodes }, node);
  for (const { id } of nodes.filter((other) => before.includes(other.type) && !upstream.has(other.id))) {
    say("needs", `must come after "${id}". Add that to its needs, or to those of a step before it.`);
  }
}

function checkReferences(node: GraphNode, nodes: GraphNode[], inputs: string[], say: Say): void {
  const upstream = upstreamOf({ nodes }, node);
  if (node.type === "coder" && !inputs.includes("ticket"))
    say("type", "needs the input ticket. Declare it under inputs.");
  for (const field of ["prompt", "body"] as const) {
    for (const { of, name } of placeholdersIn(node[field] ?? "")) {
      if (of === "input" && !inputs.includes(name))
        say(field, `uses the input "${name}", which is missing. Declare it under inputs.`);
      if (of === "step" && !upstream.has(name)) say(field, `uses the output of "${name}", which is no step before it.`);
      if (of === "review" && field !== "body") say(field, `uses {{${name}}}, which only a comment has.`);
    }
  }

  const condition = conditionOf(node);
  if (!condition) return;
  const source = nodes.find(({ id }) => id === condition.step && upstream.has(id));
  const outputs = source && outputsOf(source);
  if (!outputs?.length)
    say("when", "must name a route, a jury or an approval that comes before it, as in step=output.");
  else if (!outputs.includes(condition.output))
    say("when", `waits for "${condition.output}", but "${condition.step}" gives ${outputs.join(", ")}.`);
}

/** What a `when` can ask of it. */
export function outputsOf({ type, routes = {} }: GraphNode): string[] {
  if (type === "approval") return ["approved", "rejected"];
  return type === "jury" ? [...RESULTS] : Object.keys(routes);
}
