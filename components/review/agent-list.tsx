"use client";

import { ChevronRight } from "lucide-react";
import { useState, type ReactNode } from "react";
import { isReviewing } from "@/lib/review/pass";
import { sumUsage } from "@/lib/review/usage";
import type { AgentRunView } from "@/lib/services/runs/agent-run-view";
import type { ReviewView } from "@/lib/services/reviews/get-review";
import { groupBy } from "@/lib/util/collections";
import { tokenCount } from "./labels";
import { TraceDialog } from "./trace-dialog";
import { WorkIcon, type WorkState } from "./work-icon";

type Staffing = Pick<ReviewView, "pass" | "coverage" | "agentRuns">;

/** One row per agent, however many conversations it had. A row opens its trace. */
export function AgentList({ review }: { review: Staffing }): ReactNode {
  const [traced, setTraced] = useState<string | null>(null);
  const runsByAgent = groupBy(review.agentRuns, ({ agent }) => agent);
  const agents = new Set([...(review.coverage?.reviewers.map(({ role }) => role) ?? []), ...runsByAgent.keys()]);
  if (agents.size === 0) return <p className="text-muted">None has started.</p>;
  return (
    <>
      <ul aria-label="Agents" className="-mx-2">
        {[...agents].map((agent) => {
          const runs = runsByAgent.get(agent) ?? [];
          const { state, text } = workStateOf(agent, runs, review);
          const { inputTokens, outputTokens } = sumUsage(runs);
          return (
            <li key={agent}>
              <button
                type="button"
                title={runs.length > 0 ? "Open the trace" : undefined}
                aria-haspopup="dialog"
                disabled={runs.length === 0}
                onClick={() => setTraced(agent)}
                className="flex h-7 w-full items-center gap-2 rounded-md px-2 text-left enabled:hover:bg-hover"
              >
                <WorkIcon state={state} />
                <span>{agent}</span>
                <span className="min-w-0 flex-1 truncate text-xs text-muted">{text}</span>
                {runs.length > 0 && (
                  <span className="text-xs text-muted tabular-nums">{tokenCount(inputTokens + outputTokens)}</span>
                )}
                <ChevronRight aria-hidden className="size-3.5 shrink-0 text-muted" />
              </button>
            </li>
          );
        })}
      </ul>
      {traced && <TraceDialog agent={traced} runs={runsByAgent.get(traced) ?? []} onClose={() => setTraced(null)} />}
    </>
  );
}

function workStateOf(agent: string, runs: AgentRunView[], review: Staffing): { state: WorkState; text: string } {
  const reviewing = isReviewing(review.pass.status);
  const last = runs.at(-1);
  if (!last) return reviewing ? { state: "waiting", text: "waiting" } : { state: "stopped", text: "never started" };
  const active = runs.findLast(({ outcome }) => !outcome);
  if (reviewing && active) return { state: "running", text: active.activity ?? "reading" };

  // A failed conversation that was split or retried is no failure: a reviewer is judged by what it still owes.
  const reviewer = review.coverage?.reviewers.find(({ role }) => role === agent);
  const failures = runs.flatMap(({ outcome }) => (outcome?.status === "failed" ? outcome : []));
  if (!reviewer?.problem && last.outcome?.status === "finished") return { state: "finished", text: "" };
  if (failures.some(({ cause }) => cause !== "cancelled")) return { state: "failed", text: "did not finish" };
  return reviewing ? { state: "waiting", text: "waiting" } : { state: "stopped", text: "stopped" };
}
