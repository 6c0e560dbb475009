import { forFirstReview, PR_REVIEW, type GraphNode, type StepType } from "@/lib/review/graph";
import type { ReviewerRole } from "@/lib/review/levels";
import type { Definition } from "./definition";
import { STEP_KINDS } from "./step-kinds";

export const DEFAULT_PIPELINE = "pr_review";

function step(type: StepType, needs: string[], more: Partial<GraphNode> = {}): GraphNode {
  return { id: type, type, title: STEP_KINDS[type].title, needs, ...more };
}

function reviewer(id: string, agent: ReviewerRole, needs: string, more: Partial<GraphNode> = {}): GraphNode {
  return step("reviewer", [needs], { id, title: `Review: ${id}`, agent, ...more });
}

const DOCS_PROMPT =
  "This change is to documentation. Check each statement, command and example against the code that it describes, and file what is wrong, would fail if followed, or is now contradicted elsewhere.";

export const BUILT_INS = new Map<string, Definition>();

function define(name: string, description: string, nodes: GraphNode[], inputs: Definition["inputs"] = {}): void {
  BUILT_INS.set(name, { description, inputs, graph: { nodes } });
}

/** What Ask AI starts. */
export const DEFAULT_REVIEW: Definition = {
  description: "The panel reviews and checks itself, and the result waits for a person.",
  inputs: {},
  graph: PR_REVIEW,
};
BUILT_INS.set(DEFAULT_PIPELINE, DEFAULT_REVIEW);

define("cross_review", "Security, performance and accessibility reviewers read in parallel, and the lead merges.", [
  step("open", []),
  reviewer("security", "security", "open"),
  reviewer("performance", "performance", "open"),
  reviewer("accessibility", "accessibility", "open"),
  step("checks", ["open"]),
  step("consolidate", ["security", "performance", "accessibility"]),
  step("finalize", ["consolidate", "checks"]),
  step("comment", ["finalize"], { body: "## Security, performance and accessibility review\n\n{{findings}}" }),
]);

define("pr_triage", "Classifies the change as docs, security or standard, and runs the one reviewer that fits.", [
  step("open", []),
  step("route", ["open"], {
    title: "Classify",
    routes: {
      docs: "Only documentation, comments or examples change.",
      security:
        "It touches authentication, authorization, secrets, cryptography, dependencies, or how untrusted input is handled.",
      standard: "Any other change.",
    },
  }),
  step("checks", ["open"]),
  reviewer("docs", "qa", "route", { when: "route=docs", prompt: DOCS_PROMPT }),
  reviewer("security", "security", "route", { when: "route=security" }),
  reviewer("standard", "engineer", "route", { when: "route=standard" }),
  step("finalize", ["docs", "security", "standard", "checks"]),
  step("comment", ["finalize"], { body: "## Triage: {{steps.route}}\n\n{{findings}}" }),
]);

define("pre_merge_gate", "Review and axes, then a person approves or rejects that commit. It never merges.", [
  ...PR_REVIEW.nodes,
  step("approval", ["finalize"]),
  step("comment", ["approval"], { body: "## Pre-merge gate\n\n{{steps.approval}}\n\n{{verdict}}" }),
]);

define(
  "ticket_to_pr",
  "A coder turns a ticket into a draft pull request, which is then reviewed.",
  [
    step("coder", []),
    ...forFirstReview(PR_REVIEW).nodes.map((node) => (node.type === "open" ? { ...node, needs: ["coder"] } : node)),
    step("comment", ["finalize"], { body: "## Review of this draft\n\n{{verdict}}\n\n{{findings}}" }),
  ],
  { ticket: { description: "What is to be done." } },
);

define("evolution", "Learns from a reviewer's mistake: a case, a candidate patch and a replay. A person adopts it.", [
  step("inspect", []),
  step("engineer", ["inspect"]),
  step("case_review", ["engineer"]),
]);
