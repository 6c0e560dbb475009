"use client";

import type { ReactNode } from "react";
import { useCommand } from "@/components/data/use-command";
import { AgentChips } from "@/components/review/agent-chips";
import { describeSpend } from "@/components/review/labels";
import { useCan } from "@/components/shell/viewer";
import { Button } from "@/components/ui/button";
import { Notice } from "@/components/ui/notice";
import { RelativeTime } from "@/components/ui/relative-time";
import { Spinner } from "@/components/ui/spinner";
import { isWhole } from "@/lib/review/panels/panel";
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
  const { id: panelId, status, problem, report, agentRuns, spend } = panel;
  const canReview = useCan("review");
  const [cancel, retry] = [useCommand("cancelPanel"), useCommand("retryPanel")];
  const wantsRetry = status === "failed" || (status === "finished" && report !== null && !isWhole(report));
  return (
    <section aria-label={name} className="@container min-w-0 rounded-md border">
      <div className="flex min-h-9 flex-wrap items-center gap-x-2.5 gap-y-1 border-b py-1 pr-1.5 pl-3">
        <h2 className="font-medium">{name}</h2>
        <span role="status" className="flex flex-wrap items-center gap-1.5 text-muted">
          {status === "running" ? (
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
        {canReview && status === "running" && (
          <Button size="sm" variant="ghost" loading={cancel.isPending} onClick={() => cancel.mutate({ panelId })}>
            Cancel
          </Button>
        )}
        {canReview && wantsRetry && retryable && (
          <Button size="sm" loading={retry.isPending} onClick={() => retry.mutate({ panelId })}>
            Retry
          </Button>
        )}
      </div>
      <div className="flex flex-col gap-3 p-3 empty:hidden">
        {status === "failed" && (
          <Notice tone="danger" title="It did not finish">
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
