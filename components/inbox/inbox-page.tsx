"use client";

import { useEffect, type ReactNode } from "react";
import { useAppQuery } from "@/components/data/use-app-query";
import { useCommand } from "@/components/data/use-command";
import { PageHeader } from "@/components/shell/page-header";
import { useCan, useCanSetUp } from "@/components/shell/viewer";
import { QueryError } from "@/components/ui/query-error";
import { AddButton } from "./add-form";
import { FilteredInbox } from "./filtered-inbox";
import { FirstRun } from "./first-run";
import { InboxNotices } from "./inbox-notices";
import { SyncStatus } from "./sync-status";

/** A sync that changes nothing sends no live update, so the page polls for the time of the last sync. */
const SYNC_TIME_REFETCH_MS = 30_000;

export function InboxPage(): ReactNode {
  const query = useAppQuery("listRepositories", {}, { refetchInterval: SYNC_TIME_REFETCH_MS });
  const repositories = query.data ?? [];
  const canAdd = useCanSetUp("review");
  const shouldSync = useCan("review") && repositories.length > 0;
  const { mutate: nudge } = useCommand("nudgeInbox", { toastErrors: false });
  useEffect(() => {
    if (shouldSync) nudge({});
  }, [shouldSync, nudge]);

  if (query.data?.length === 0 && canAdd) return <FirstRun />;
  return (
    <>
      <PageHeader title="Inbox">
        {shouldSync && <SyncStatus repositories={repositories} />}
        {canAdd && <AddButton />}
      </PageHeader>
      <FilteredInbox repositories={repositories.map(({ fullName }) => fullName)}>
        {!query.data && <QueryError query={query} />}
        <InboxNotices repositories={repositories} />
      </FilteredInbox>
    </>
  );
}
