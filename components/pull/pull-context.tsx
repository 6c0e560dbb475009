"use client";

import { GitPullRequest } from "lucide-react";
import { parseAsInteger, useQueryState } from "nuqs";
import { createContext, use, useMemo, type ReactNode } from "react";
import { useWorkspace } from "@/components/data/data-provider";
import { useAppQuery } from "@/components/data/use-app-query";
import { inboxHref, pullHref, withQuery, type PullAddress, type PullTab } from "@/components/links";
import { ReadOnly } from "@/components/shell/viewer";
import { ButtonLink } from "@/components/ui/button";
import { EmptyState } from "@/components/ui/empty-state";
import { QueryError } from "@/components/ui/query-error";
import type { PullView } from "@/lib/services/reviews/get-pull";
import { useHeldPass } from "./use-held-pass";

interface CurrentPull {
  /** As the URL spells it. */
  address: PullAddress;
  pull: PullView;
  /** The number of the replaced pass that the URL asks for. Nothing can be changed while one is shown. */
  earlierPass: number | null;
  /** Review and Files stay on the pass that is shown. */
  hrefOf(tab: PullTab, findingId?: string): string;
  /** The Files tab, at that file. */
  fileHref(path: string): string;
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
  const pull = useHeldPass(query.data);
  const [asked] = useQueryState("pass", parseAsInteger);
  const earlierPass = asked !== null && asked >= 1 && asked < (pull?.pass?.number ?? 0) ? asked : null;
  const current = useMemo(() => {
    const hrefOf = (tab: PullTab, finding?: string): string =>
      withQuery(pullHref(workspace, address, tab), { pass: tab === "overview" ? null : earlierPass, finding });
    const fileHref = (file: string): string =>
      withQuery(pullHref(workspace, address, "files"), { pass: earlierPass, file });
    return pull && { address, pull, earlierPass, hrefOf, fileHref };
  }, [address, pull, earlierPass, workspace]);
  if (query.error?.code === "not_found") {
    const action = <ButtonLink href={inboxHref(workspace)}>Go to the inbox</ButtonLink>;
    return (
      <EmptyState icon={GitPullRequest} title="No such pull request" action={action} className="sm:mt-24">
        {query.error.message}
      </EmptyState>
    );
  }
  if (!current) return <QueryError query={query} className="m-6" />;
  return (
    <PullContext value={current}>
      <ReadOnly when={earlierPass !== null}>{children}</ReadOnly>
    </PullContext>
  );
}
