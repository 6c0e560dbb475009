"use client";

import { Sparkles } from "lucide-react";
import type { ReactNode } from "react";
import { usePull } from "@/components/pull/pull-context";
import { useAskAi } from "@/components/pull/use-ask-ai";
import { Button } from "@/components/ui/button";
import { EmptyState } from "@/components/ui/empty-state";
import { QueryError } from "@/components/ui/query-error";
import { Skeleton } from "@/components/ui/skeleton";
import { ReviewBoard } from "./review-board";
import { useFilters } from "./use-filters";
import { useReview } from "./use-review";

export function ReviewTab(): ReactNode {
  const { query, review, selection } = useReview();
  const [filters, setFilters] = useFilters();
  return (
    <>
      <QueryError query={query} className="mx-4 mt-3 sm:mx-6" />
      {query.isPending && <ReviewSkeleton />}
      {review === null && <NotReviewed />}
      {review && (
        <ReviewBoard
          key={review.pass.id}
          review={review}
          selection={selection}
          filters={filters}
          setFilters={setFilters}
        />
      )}
    </>
  );
}

function NotReviewed(): ReactNode {
  const { pull } = usePull();
  const askAi = useAskAi();
  const action = askAi.available && (
    <Button variant="primary" loading={askAi.pending} onClick={askAi.start}>
      <Sparkles aria-hidden />
      Ask AI
    </Button>
  );
  return (
    <EmptyState icon={Sparkles} title="Not reviewed yet" action={action} className="sm:mt-16">
      {pull.state === "open"
        ? "A panel of agents reads the change and checks each other's findings. Nothing goes to GitHub until you publish it."
        : `This pull request is ${pull.state}, and only an open one can be reviewed.`}
      {askAi.dialog}
    </EmptyState>
  );
}

function ReviewSkeleton(): ReactNode {
  return (
    <div aria-busy className="flex flex-col gap-4 px-4 py-4 sm:px-6">
      <Skeleton className="h-8 w-64" />
      <Skeleton className="w-2/3" />
      <Skeleton className="mt-6 h-40" />
    </div>
  );
}
