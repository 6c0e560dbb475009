"use client";

import { keepPreviousData } from "@tanstack/react-query";
import { ChartColumn, FlaskConical } from "lucide-react";
import { useQueryStates } from "nuqs";
import type { ReactNode } from "react";
import { useWorkspace } from "@/components/data/data-provider";
import { useAppQuery } from "@/components/data/use-app-query";
import { inboxHref } from "@/components/links";
import { PageHeader } from "@/components/shell/page-header";
import { useViewer } from "@/components/shell/viewer";
import { Button, ButtonLink } from "@/components/ui/button";
import { EmptyState } from "@/components/ui/empty-state";
import { QueryError } from "@/components/ui/query-error";
import { Skeleton } from "@/components/ui/skeleton";
import { Dashboard } from "./dashboard";
import { EvaluationSetButton } from "./evaluation-set-button";
import { FilterBar } from "./filter-bar";
import { FILTER_PARAMS } from "./filter-params";

export function InsightsPage(): ReactNode {
  if (!useViewer().workspace.isSample) return <OwnInsights />;
  return (
    <>
      <PageHeader title="Insights" />
      <EmptyState icon={FlaskConical} title="The sample never counts" className="sm:mt-16">
        Its reviews are scripted, so figures about them would say nothing about any model. In your own workspace this
        page shows which findings your team accepts, what they cost and how long a verdict takes.
      </EmptyState>
    </>
  );
}

function OwnInsights(): ReactNode {
  const workspace = useWorkspace();
  const [filter, setFilter] = useQueryStates(FILTER_PARAMS);
  const query = useAppQuery("getInsights", filter, { live: false, placeholderData: keepPreviousData });
  const insights = query.data;
  const isEmpty = insights?.times.total.passes === 0 && insights.juries.decided === 0;
  const isFiltered = filter.period !== "all" || filter.repository !== "";
  const waysOn = (
    <>
      <ButtonLink variant="primary" href={inboxHref(workspace)}>
        Go to the inbox
      </ButtonLink>
      {isFiltered && <Button onClick={() => setFilter({ period: "all", repository: "" })}>Show all reviews</Button>}
    </>
  );
  return (
    <>
      <PageHeader title="Insights">{insights && !isEmpty && <EvaluationSetButton filter={filter} />}</PageHeader>
      <FilterBar filter={filter} onChange={setFilter} loading={query.isPlaceholderData} />
      <div aria-busy={query.isFetching} className="mx-auto flex max-w-7xl flex-col gap-4 p-4 md:p-6">
        <QueryError query={query} />
        {query.isPending && <Skeleton className="h-96" />}
        {insights && !isEmpty && <Dashboard insights={insights} />}
        {isEmpty && (
          <EmptyState
            icon={ChartColumn}
            title={isFiltered ? "No reviews in this period" : "No reviews yet"}
            action={waysOn}
          >
            Review a pull request, then confirm or dismiss its findings. This page shows which agents and models your
            team agrees with, what an accepted finding costs and how long a verdict takes.
          </EmptyState>
        )}
      </div>
    </>
  );
}
