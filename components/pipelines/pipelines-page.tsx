"use client";

import type { ReactNode } from "react";
import { useWorkspace } from "@/components/data/data-provider";
import { useAppQuery } from "@/components/data/use-app-query";
import { pipelinesHref } from "@/components/links";
import { PageHeader } from "@/components/shell/page-header";
import { Badge } from "@/components/ui/badge";
import { Card } from "@/components/ui/card";
import { Link } from "@/components/ui/link";
import { QueryError } from "@/components/ui/query-error";
import { PipelineActions } from "./pipeline-actions";
import { RunList } from "./run-list";
import { TriggerList } from "./trigger-list";

export function PipelinesPage(): ReactNode {
  const [workspace, query] = [useWorkspace(), useAppQuery("listPipelines", {})];
  return (
    <>
      <PageHeader title="Pipelines" />
      <div className="mx-auto flex max-w-6xl flex-col gap-6 p-4 md:p-6">
        <QueryError query={query} />
        <Card
          title="Templates and triggers"
          description="Open one to see its steps, or to make a copy of your own."
          className="p-0"
        >
          <ul className="divide-y">
            {query.data?.map((pipeline) => (
              <li
                key={pipeline.name}
                aria-label={pipeline.name}
                className="flex flex-wrap items-center gap-x-3 gap-y-1.5 px-4 py-2.5"
              >
                <div className="min-w-0 flex-1 basis-72">
                  <div className="flex flex-wrap items-center gap-2">
                    <Link href={pipelinesHref(workspace, pipeline.name)} className="link font-mono font-medium">
                      {pipeline.name}
                    </Link>
                    {pipeline.version !== null && <Badge>Version {pipeline.version}</Badge>}
                    {pipeline.writes.length > 0 && <Badge tone="warning">Writes to GitHub</Badge>}
                  </div>
                  <p className="wrap-anywhere text-muted">{pipeline.description}</p>
                </div>
                <PipelineActions pipeline={pipeline} />
                <TriggerList triggers={pipeline.triggers} />
              </li>
            ))}
          </ul>
        </Card>
        <RunList />
      </div>
    </>
  );
}
