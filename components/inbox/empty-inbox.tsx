"use client";

import { CircleUser, Inbox, SearchX } from "lucide-react";
import type { ReactNode } from "react";
import { LoginForm } from "@/components/connections/login-form";
import { useCanAdd, useViewer } from "@/components/shell/viewer";
import { Button } from "@/components/ui/button";
import { EmptyState } from "@/components/ui/empty-state";
import type { InboxFilter } from "@/lib/review/inbox";
import { looksLikeReference, useAddToInbox } from "./use-add-to-inbox";

interface EmptyInboxProps {
  filter: InboxFilter;
  openCount: number;
  onClear(): void;
}

export function EmptyInbox({ filter, openCount, onClear }: EmptyInboxProps): ReactNode {
  const { githubLogin } = useViewer();
  const offerAdd = useCanAdd() && looksLikeReference(filter.search);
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
  if (openCount === 0) {
    return (
      <EmptyState icon={Inbox} title="No open pull requests">
        New ones appear here by themselves.
      </EmptyState>
    );
  }
  if (filter.view !== "all" && githubLogin === null) {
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
