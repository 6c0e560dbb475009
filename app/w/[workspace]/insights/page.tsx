import type { Metadata } from "next";
import type { SearchParams } from "nuqs/server";
import type { ReactNode } from "react";
import { Prefetch } from "@/components/data/prefetch";
import { loadInsightsFilter } from "@/components/insights/filter-params";
import { InsightsPage } from "@/components/insights/insights-page";

export const metadata: Metadata = { title: "Insights" };

interface PageProps {
  params: Promise<{ workspace: string }>;
  searchParams: Promise<SearchParams>;
}

export default async function Page({ params, searchParams }: PageProps): Promise<ReactNode> {
  const { workspace } = await params;
  return (
    <Prefetch
      workspace={workspace}
      queries={{ listRepositories: {}, getInsights: await loadInsightsFilter(searchParams) }}
    >
      <InsightsPage />
    </Prefetch>
  );
}
