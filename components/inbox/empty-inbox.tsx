"use client";

import { CircleUser, CloudOff, Inbox, RefreshCw, SearchX } from "lucide-react";
import type { ReactNode } from "react";
import { LoginForm } from "@/components/connections/login-form";
import { useCanSetUp } from "@/components/shell/viewer";
import { Button } from "@/components/ui/button";
import { EmptyState } from "@/components/ui/empty-state";
import type { InboxFilter } from "@/lib/review/inbox";
import type { Inbox as InboxData } from "@/lib/services/inbox/get-inbox";
import { looksLikeReference, useAddToInbox } from "./use-add-to-inbox";

interface EmptyInboxProps {
  filter: InboxFilter;
  inbox: InboxData;
  onClear(): void;
}

export function EmptyInbox({ filter, inbox: { openCount, sync, knowsLogin }, onClear }: EmptyInboxProps): ReactNode {
  const offerAdd = useCanSetUp("review") && looksLikeReference(filter.search);
  const add = useAddToInbox();

  if (offerAdd) {
    const action = (
      <Button variant="primary" loading={add.isPending} onClick={() => add.mutate({ reference: filter.search })}>
        Open from GitHub
      </Button>
    );
    return (
      <EmptyState icon={SearchX} title="That looks like an address" action={action}>
        Opening it also adds it to the inbox.
      </EmptyState>
    );
  }
  if (sync === "pending") {
    return (
      <EmptyState icon={RefreshCw} title="Reading pull requests from GitHub…">
        They appear here as soon as the first sync has ended.
      </EmptyState>
    );
  }
  if (openCount === 0 && sync === "failed") {
    return (
      <EmptyState icon={CloudOff} title="The pull requests could not be read">
        GitHub may have open ones. The sync is tried again by itself.
      </EmptyState>
    );
  }
  if (openCount === 0) {
    return (
      <EmptyState icon={Inbox} title="No open pull requests">
        New ones appear here by themselves.
      </EmptyState>
    );
  }
  if (filter.view !== "all" && !knowsLogin) {
    return (
      <EmptyState icon={CircleUser} title="Who are you on GitHub?" action={<LoginForm />}>
        This filter needs your login.
      </EmptyState>
    );
  }
  return (
    <EmptyState
      icon={SearchX}
      title="No pull request matches"
      action={<Button onClick={onClear}>Clear filters</Button>}
    >
      Only open pull requests are searched.
    </EmptyState>
  );
}
