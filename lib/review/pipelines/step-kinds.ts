import { hasStep, type Graph, type GraphNode, type StepType } from "@/lib/review/graph";

export type StepField = "agent" | "prompt" | "paths" | "routes" | "body";

interface StepKind {
  title: string;
  does: string;
  required?: StepField[];
  optional?: StepField[];
  /** A pipeline may have several. */
  repeats?: true;
}

export const STEP_KINDS: Record<StepType, StepKind> = {
  coder: {
    title: "Write the change",
    does: "A coder works on the ticket, pushes a new branch and opens a draft pull request.",
    optional: ["prompt"],
  },
  open: { title: "Check out", does: "Opens a pass in the pull request's review space." },
  route: {
    title: "Route",
    does: "The lead picks one route, which is its output.",
    required: ["routes"],
    optional: ["prompt"],
    repeats: true,
  },
  fan_out: { title: "Review", does: "The reviewers of the review level read the change." },
  reviewer: {
    title: "Reviewer",
    does: "One agent reads the change, or the files that match.",
    required: ["agent"],
    optional: ["prompt", "paths"],
    repeats: true,
  },
  checks: { title: "Checks", does: "Computes the axes that need no model." },
  recheck: { title: "Check fixes", does: "Checks whether the findings of an earlier pass still hold." },
  cross_check: {
    title: "Cross-check",
    does: "Another reviewer tries to refute what only one filed, and each P0 and P1.",
  },
  consolidate: {
    title: "Consolidate",
    does: "The lead merges duplicates, ranks the findings and writes the walkthrough.",
  },
  finalize: { title: "Finalize", does: "Computes the verdict, and hands the review to a person." },
  jury: { title: "Jury", does: "Three jurors vote on the verdict. The result is its output." },
  approval: {
    title: "Approval",
    does: "Waits for a person to approve or reject this commit. A rejection skips the steps after it.",
    repeats: true,
  },
  comment: { title: "Comment", does: "Posts a comment on the pull request.", required: ["body"], repeats: true },
  publish: { title: "Publish", does: "Publishes the confirmed findings as one review. It never approves." },
  inspect: {
    title: "Inspector",
    does: "Turns a failed reviewer, or a finding that was dismissed as wrong, into a case.",
  },
  engineer: { title: "Engineer", does: "Patches a brief or adds a rule, as a candidate that no review uses." },
  case_review: { title: "Case reviewer", does: "Replays the case on the candidate, and decides whether it is closed." },
};

/** What a run of it does on GitHub with nobody looking. None for one that only reads. */
export function writesOf(graph: Graph): string[] {
  return [
    ...(hasStep(graph, "coder") ? ["pushes a new branch", "opens a draft pull request"] : []),
    ...(hasStep(graph, "publish") ? ["publishes a review"] : []),
    ...(hasStep(graph, "comment") ? ["posts a comment"] : []),
  ];
}

/** What its steps that have not finished would still do on GitHub. */
export function writesOwed({ nodes }: Graph, steps: { node: string; status: string }[]): string[] {
  const finished = new Set(steps.flatMap(({ node, status }) => (status === "finished" ? node : [])));
  return writesOf({ nodes: nodes.filter(({ id }) => !finished.has(id)) });
}

/** When an agent of these fails, the review goes on and the step leaves a note. Each comes with what rests on it. */
const RETRIED_WITH: Partial<Record<StepType, StepType[]>> = {
  recheck: ["recheck", "cross_check", "finalize"],
  cross_check: ["cross_check", "finalize"],
};

/** The steps that a retry of this finished one runs. None unless it left work undone. */
export function retriedWith({ type }: Pick<GraphNode, "type">, { note }: { note: string | null }): StepType[] {
  return (note && RETRIED_WITH[type]) || [];
}
