"use client";

import type { ReactNode } from "react";
import { CandidateCards } from "@/components/cases/candidate-cards";
import { useWorkspace } from "@/components/data/data-provider";
import { useAppQuery } from "@/components/data/use-app-query";
import { pipelinesHref, pullHref } from "@/components/links";
import { describeSpend } from "@/components/review/labels";
import { CancelButton, RetryButton } from "@/components/runs/run-buttons";
import { PageHeader } from "@/components/shell/page-header";
import { useCan } from "@/components/shell/viewer";
import { Card } from "@/components/ui/card";
import { Link } from "@/components/ui/link";
import { Notice } from "@/components/ui/notice";
import { QueryError } from "@/components/ui/query-error";
import { RelativeTime } from "@/components/ui/relative-time";
import { isStopped, NOT_ENDED } from "@/lib/review/run-status";
import { ApprovalForm } from "./approval-form";
import { GateFacts } from "./gate-facts";
import { GraphView } from "./graph-view";
import { originOf, RunBadges, subjectOf } from "./run-list";
import { RunStep } from "./run-step";
import { statusOfStep } from "./status";

export function RunPage({ runId }: { runId: string }): ReactNode {
  const query = useAppQuery("getPipelineRun", { runId });
  const [workspace, canDecide] = [useWorkspace(), useCan("publish")];
  const run = query.data;
  if (!run) return <QueryError query={query} className="m-4" />;

  const { status, pull, steps, gate } = run;
  const owesWrites = run.writesOwed.length > 0;
  const retryButton = (
    <RetryButton runId={runId} needs={owesWrites ? "publish" : "review"}>
      Retry from where it stopped
    </RetryButton>
  );
  return (
    <>
      <PageHeader title={`Run of ${run.pipeline}`}>
        {NOT_ENDED.includes(status) && <CancelButton runId={runId}>Cancel the run</CancelButton>}
      </PageHeader>
      <div className="mx-auto flex max-w-6xl flex-col gap-4 p-4 md:p-6">
        <section aria-label="Run" className="flex flex-wrap items-center gap-x-3 gap-y-1">
          <p className="min-w-0 text-base font-medium wrap-anywhere">
            {pull ? (
              <Link href={pullHref(workspace, pull, "review")} className="link">
                {subjectOf(run)}
              </Link>
            ) : (
              [subjectOf(run), run.repository && run.title].filter(Boolean).join(": ")
            )}
          </p>
          <RunBadges run={run} />
          <p className="basis-full text-muted">
            <Link href={pipelinesHref(workspace, run.pipeline)} className="link">
              {run.version === null ? "Built in" : `Version ${run.version}`}
            </Link>{" "}
            · {originOf(run)} · <RelativeTime date={run.createdAt} /> · {describeSpend(run.spend)}
          </p>
        </section>
        {isStopped(status) && (
          <Notice
            tone={status === "failed" ? "danger" : "warning"}
            title="It did not reach its end"
            action={retryButton}
          >
            {run.problem} {owesWrites && "A retry makes the writes to GitHub that are still owed."}
          </Notice>
        )}
        {gate &&
          steps
            .filter((step) => step.status === "waiting")
            .map(({ node }) => (
              <Card
                key={node.id}
                title={node.title}
                description="Read the review first. Nothing is merged, whatever you decide."
              >
                <div className="flex flex-col gap-3">
                  <GateFacts gate={gate} stale={run.stale} />
                  {canDecide && !gate.refusal && <ApprovalForm run={run} node={node.id} />}
                </div>
              </Card>
            ))}
        <GraphView
          graph={{ nodes: steps.map(({ node }) => node) }}
          statuses={new Map(steps.map((step) => [step.node.id, statusOfStep(step)]))}
          onPick={(id) => location.replace(`#step-${id}`)}
        />
        {run.repository === null && <CandidateCards runId={runId} />}
        <Card title="Steps" className="p-0">
          <ol className="divide-y">
            {steps.map((step) => (
              <RunStep key={step.node.id} run={run} step={step} />
            ))}
          </ol>
        </Card>
      </div>
    </>
  );
}
