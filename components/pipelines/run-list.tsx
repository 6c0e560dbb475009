"use client";

import { keepPreviousData } from "@tanstack/react-query";
import { useState, type ReactNode } from "react";
import { useWorkspace } from "@/components/data/data-provider";
import { useAppQuery } from "@/components/data/use-app-query";
import { runHref } from "@/components/links";
import { VerdictBadge } from "@/components/review-badges/verdict-badge";
import { Badge } from "@/components/ui/badge";
import { Card } from "@/components/ui/card";
import { Link } from "@/components/ui/link";
import { QueryError } from "@/components/ui/query-error";
import { RelativeTime } from "@/components/ui/relative-time";
import { ShowMore } from "@/components/ui/show-more";
import type { RunRow } from "@/lib/services/pipelines/get-runs";
import { StatusBadge } from "./status";

const PAGE = 25;

export function RunList({ pipeline }: { pipeline?: string }): ReactNode {
  const workspace = useWorkspace();
  const [limit, setLimit] = useState(PAGE);
  const query = useAppQuery("listPipelineRuns", { pipeline, limit }, { placeholderData: keepPreviousData });
  return (
    <Card title="Runs" className="p-0">
      <QueryError query={query} className="m-4" />
      {query.data?.rows.length === 0 && <p className="p-4 text-muted">Nothing has run yet.</p>}
      <ul className="divide-y">
        {query.data?.rows.map((run) => (
          <li key={run.id}>
            <Link
              href={runHref(workspace, run.id)}
              className="flex min-h-10 flex-wrap items-center gap-x-3 px-4 py-1.5 -outline-offset-2 hover:bg-subtle"
            >
              <span className="font-mono text-xs">{run.pipeline}</span>
              <span className="min-w-0 flex-1 basis-48 truncate">{subjectOf(run)}</span>
              <RunBadges run={run} />
              <span className="text-xs text-muted">
                {originOf(run)} · <RelativeTime date={run.createdAt} />
              </span>
            </Link>
          </li>
        ))}
      </ul>
      <ShowMore query={query} onClick={() => setLimit(limit + PAGE)} />
    </Card>
  );
}

export function RunBadges({ run: { decision, dryRun, pass, stale, status } }: { run: RunRow }): ReactNode {
  const rejected = decision === "rejected";
  // Beside a rejection, Ship would read as a go-ahead.
  const verdict = rejected && pass?.verdict?.outcome === "ship" ? null : pass?.verdict;
  return (
    <>
      {dryRun && <Badge>Dry run</Badge>}
      {verdict && <VerdictBadge verdict={verdict} stale={stale} />}
      {rejected && <StatusBadge status="rejected" />}
      {!(rejected && status === "finished") && <StatusBadge status={status} />}
    </>
  );
}

export function subjectOf({ pull, repository }: RunRow): string {
  return pull ? `${repository}#${pull.number} ${pull.title}` : (repository ?? "All repositories");
}

export function originOf({ trigger, startedBy }: RunRow): string {
  return trigger ? `trigger: ${trigger}` : startedBy;
}
