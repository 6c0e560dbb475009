"use client";

import { useState, type ReactNode } from "react";
import type { AgentRunView } from "@/lib/services/runs/agent-run-view";
import { TraceDialog } from "./trace-dialog";
import { WorkIcon } from "./work-icon";

/** A chip for each conversation, with what it is doing now. A chip opens its trace. */
export function AgentChips({ runs }: { runs: AgentRunView[] }): ReactNode {
  const [tracedId, setTracedId] = useState<string | null>(null);
  const traced = runs.find(({ id }) => id === tracedId);
  return (
    <>
      {runs.map(({ id, agent, outcome, activity }) => (
        <button
          key={id}
          type="button"
          title="Open the trace"
          aria-haspopup="dialog"
          onClick={() => setTracedId(id)}
          className="flex h-6 max-w-full items-center gap-1.5 rounded px-1.5 text-xs text-muted hover:bg-hover"
        >
          <WorkIcon state={outcome?.status ?? "running"} />
          <span className="truncate">
            {agent}
            {!outcome && activity && `: ${activity}`}
          </span>
        </button>
      ))}
      {traced && <TraceDialog agent={traced.agent} runs={[traced]} onClose={() => setTracedId(null)} />}
    </>
  );
}
