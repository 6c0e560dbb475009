"use client";

import { GitPullRequest } from "lucide-react";
import { createContext, use, useMemo, type ReactNode } from "react";
import { useWorkspace } from "@/components/data/data-provider";
import { useAppQuery } from "@/components/data/use-app-query";
import { inboxHref, pullHref, type PullAddress, type PullTab } from "@/components/links";
import { ButtonLink } from "@/components/ui/button";
import { EmptyState } from "@/components/ui/empty-state";
import { QueryError } from "@/components/ui/query-error";
import type { PullView } from "@/lib/services/review/get-pull";

interface CurrentPull {
  /** As the URL spells it. */
  address: PullAddress;
  pull: PullView;
  hrefOf(tab: PullTab): string;
}

const PullContext = createContext<CurrentPull | null>(null);

export function usePull(): CurrentPull {
  const current = use(PullContext);
  if (!current) throw new Error("This component must be inside a PullProvider.");
  return current;
}

export function PullProvider({ address, children }: { address: PullAddress; children: ReactNode }): ReactNode {
  const workspace = useWorkspace();
  const query = useAppQuery("getPull", address);
  const pull = query.data;
  const current = useMemo(
    () => pull && { address, pull, hrefOf: (tab: PullTab) => pullHref(workspace, address, tab) },
    [address, pull, workspace],
  );
  if (query.error?.code === "not_found") {
    const action = <ButtonLink href={inboxHref(workspace)}>Go to the inbox</ButtonLink>;
    return (
      <EmptyState icon={GitPullRequest} title="No such pull request" action={action} className="sm:mt-24">
        {query.error.message}
      </EmptyState>
    );
  }
  return current ? <PullContext value={current}>{children}</PullContext> : <QueryError query={query} className="m-6" />;
}
