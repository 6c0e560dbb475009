import type { Metadata } from "next";
import type { SearchParams } from "nuqs/server";
import type { ReactNode } from "react";
import { AuditCard } from "@/components/audit/audit-card";
import { loadAuditFilter } from "@/components/audit/filter-params";
import { Prefetch } from "@/components/data/prefetch";

export const metadata: Metadata = { title: "Audit log · Settings" };

interface PageProps {
  params: Promise<{ workspace: string }>;
  searchParams: Promise<SearchParams>;
}

export default async function Page({ params, searchParams }: PageProps): Promise<ReactNode> {
  return (
    <Prefetch workspace={(await params).workspace} queries={{ getAuditLog: await loadAuditFilter(searchParams) }}>
      <AuditCard />
    </Prefetch>
  );
}
