"use client";

import { useState, type ReactNode } from "react";
import { useAppQuery } from "@/components/data/use-app-query";
import { Dialog } from "@/components/ui/dialog";
import { Select } from "@/components/ui/input";
import { Notice } from "@/components/ui/notice";
import { QueryError } from "@/components/ui/query-error";
import { Skeleton } from "@/components/ui/skeleton";
import type { AgentRunView } from "@/lib/services/runs/agent-run-view";
import { plural } from "@/lib/util/format";
import { labelOf } from "./labels";
import { TraceLayers } from "./trace-layers";

interface TraceDialogProps {
  agent: string;
  runs: AgentRunView[];
  onClose(): void;
}

export function TraceDialog({ agent, runs, onClose }: TraceDialogProps): ReactNode {
  const [runId, setRunId] = useState(runs[0]?.id);
  const run = runs.find(({ id }) => id === runId);
  return (
    <Dialog open onOpenChange={onClose} size="lg" title={`Trace of ${agent}`} className="flex flex-col gap-4">
      {runs.length > 1 && (
        <Select
          aria-label="Conversation"
          value={runId}
          onChange={({ target }) => setRunId(target.value)}
          className="shrink-0"
        >
          {runs.map((option, index) => (
            <option key={option.id} value={option.id}>
              {index + 1} of {runs.length}: {taskOf(option)}
              {option.outcome?.status === "failed" && " (failed)"}
            </option>
          ))}
        </Select>
      )}
      {run && <Conversation key={run.id} run={run} />}
    </Dialog>
  );
}

function taskOf({ task, size }: AgentRunView): string {
  if (task === "review" || task === "step") return `Review of ${plural(size, "file")}`;
  if (task === "dispatch") return `Added review of ${plural(size, "file")}`;
  if (task === "cross_check") return `Cross-check of ${plural(size, "finding")}`;
  if (task === "recheck") return `Fix check of ${plural(size, "finding")}`;
  return task === "consolidate" ? "Walkthrough and duplicates" : labelOf(task);
}

function Conversation({ run }: { run: AgentRunView }): ReactNode {
  const trace = useAppQuery("getTrace", { agentRunId: run.id });
  const facts = {
    Model: run.model,
    Turns: run.turns,
    "Input tokens": run.inputTokens,
    "Of those, cached": run.cachedTokens,
    "Output tokens": run.outputTokens,
  };
  return (
    <>
      <dl className="flex flex-wrap gap-x-8 gap-y-2 border-b pb-3">
        {Object.entries(facts).map(([name, value]) => (
          <div key={name}>
            <dt className="text-xs text-muted">{name}</dt>
            <dd className="wrap-anywhere tabular-nums">{value.toLocaleString("en-US")}</dd>
          </div>
        ))}
      </dl>
      <QueryError query={trace} />
      {trace.isPending && <Skeleton className="h-40" />}
      {trace.data && <TraceLayers run={run} messages={trace.data} />}
      {run.outcome?.status === "failed" && (
        <Notice tone="danger" title="It did not finish">
          {run.outcome.message}
        </Notice>
      )}
    </>
  );
}
