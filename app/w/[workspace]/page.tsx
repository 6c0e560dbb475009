import type { Metadata } from "next";
import type { SearchParams } from "nuqs/server";
import type { ReactNode } from "react";
import { Prefetch } from "@/components/data/prefetch";
import { FIRST_LIMITS, loadInboxFilter } from "@/components/inbox/filter-params";
import { InboxPage } from "@/components/inbox/inbox-page";

export const metadata: Metadata = { title: "Inbox" };

interface PageProps {
  params: Promise<{ workspace: string }>;
  searchParams: Promise<SearchParams>;
}

export default async function Page({ params, searchParams }: PageProps): Promise<ReactNode> {
  const { workspace } = await params;
  const filter = await loadInboxFilter(searchParams);
  return (
    <Prefetch
      workspace={workspace}
      queries={{ listRepositories: {}, getConnections: {}, getInbox: { ...filter, limits: FIRST_LIMITS } }}
    >
      <InboxPage />
    </Prefetch>
  );
}
