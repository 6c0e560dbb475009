"use client";

import type { ReactNode } from "react";
import { AgentChips } from "@/components/review/agent-chips";
import { describeSpend } from "@/components/review/labels";
import { CancelButton, RetryButton } from "@/components/runs/run-buttons";
import { Notice } from "@/components/ui/notice";
import { RelativeTime } from "@/components/ui/relative-time";
import { Spinner } from "@/components/ui/spinner";
import { isWhole } from "@/lib/review/panels/panel";
import { isStopped, isUnderWay } from "@/lib/review/run-status";
import type { PanelView } from "@/lib/services/panels/get-panel";

interface PanelFrameProps {
  panel: PanelView;
  name: string;
  /** Stands beside the name. */
  result?: ReactNode;
  /** False once the conversation has gone on. */
  retryable?: boolean;
  children?: ReactNode;
}

/** What every panel shows around its report: who asked, progress, failure, traces and cost. */
export function PanelFrame({ panel, name, result, retryable = true, children }: PanelFrameProps): ReactNode {
  const { runId, status, problem, report, agentRuns, spend } = panel;
  const wantsRetry = isStopped(status) || (status === "finished" && report !== null && !isWhole(report));
  return (
    <section aria-label={name} className="@container min-w-0 rounded-md border">
      <div className="flex min-h-9 flex-wrap items-center gap-x-2.5 gap-y-1 border-b py-1 pr-1.5 pl-3">
        <h2 className="font-medium">{name}</h2>
        <span role="status" className="flex flex-wrap items-center gap-1.5 text-muted">
          {isUnderWay(status) ? (
            <>
              <Spinner /> {agentRuns.length === 0 ? "Starting…" : "Working…"}
            </>
          ) : (
            result
          )}
        </span>
        <span className="mr-1.5 ml-auto text-xs text-muted">
          Asked by {panel.requestedBy} <RelativeTime date={panel.createdAt} />
        </span>
        {isUnderWay(status) && <CancelButton runId={runId} variant="ghost" />}
        {wantsRetry && retryable && <RetryButton runId={runId} />}
      </div>
      <div className="flex flex-col gap-3 p-3 empty:hidden">
        {isStopped(status) && (
          <Notice tone={status === "cancelled" ? "warning" : "danger"} title="It did not finish">
            {problem}
          </Notice>
        )}
        {children}
      </div>
      {agentRuns.length > 0 && (
        <div className="flex flex-wrap items-center gap-x-1 px-1.5 py-1.5">
          <AgentChips runs={agentRuns} />
          <span className="mr-1.5 ml-auto text-xs text-muted tabular-nums">{describeSpend(spend)}</span>
        </div>
      )}
    </section>
  );
}
