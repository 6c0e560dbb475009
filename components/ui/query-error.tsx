"use client";

import type { ReactNode } from "react";
import { Button } from "./button";
import { Notice } from "./notice";

interface QueryErrorProps {
  query: { error: Error | null; isFetching: boolean; refetch(): unknown };
  title?: string;
  className?: string;
}

/** Renders nothing unless the query failed, so it can be placed above data that a failed refresh left on screen. */
export function QueryError({ query, title, className }: QueryErrorProps): ReactNode {
  if (!query.error) return null;
  const retry = (
    <Button size="sm" loading={query.isFetching} onClick={() => query.refetch()}>
      Retry
    </Button>
  );
  return (
    <Notice tone="danger" title={title} action={retry} className={className}>
      {query.error.message}
    </Notice>
  );
}
