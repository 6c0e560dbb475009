import type { AgentRun } from "@/lib/db/generated/client";
import {
  agentOutcomeSchema,
  assignmentSchema,
  type AgentOutcome,
  type AgentRunSummary,
  type Assignment,
} from "@/lib/review/agent-run";
import type { Usage } from "@/lib/review/usage";

export interface AgentRunView extends Usage {
  id: string;
  /** The step that it ran in. */
  node: string;
  agent: string;
  task: Assignment["task"];
  /** How many files it was to read, or findings to check. */
  size: number;
  model: string;
  outcome: AgentOutcome | null;
  activity: string | null;
  turns: number;
}

export const OLDEST_FIRST = { orderBy: [{ startedAt: "asc" as const }, { id: "asc" as const }] };

export function parseAgentRun(row: AgentRun): Omit<AgentRun, "assignment" | "outcome"> & AgentRunSummary {
  const outcome = agentOutcomeSchema.nullable().parse(row.outcome);
  return { ...row, assignment: assignmentSchema.parse(row.assignment), outcome };
}

export function agentRunView({ assignment, ...run }: ReturnType<typeof parseAgentRun>): AgentRunView {
  const {
    id,
    node,
    agent,
    model,
    outcome,
    activity,
    turns,
    inputTokens,
    cachedTokens,
    cacheWriteTokens,
    outputTokens,
  } = run;
  return {
    id,
    node,
    agent,
    model,
    activity,
    turns,
    inputTokens,
    cachedTokens,
    cacheWriteTokens,
    outputTokens,
    // An answer is shown by the report that it goes into.
    outcome: outcome?.status === "finished" ? { ...outcome, answer: undefined } : outcome,
    task: assignment.task,
    size: sizeOf(assignment),
  };
}

function sizeOf(assignment: Assignment): number {
  if ("slices" in assignment) return new Set(assignment.slices.map(({ path }) => path)).size;
  return "findingIds" in assignment ? assignment.findingIds.length : 0;
}
