import type { Metadata } from "next";
import type { ReactNode } from "react";
import { Prefetch } from "@/components/data/prefetch";
import { CasesPage } from "@/components/cases/cases-page";

export const metadata: Metadata = { title: "Cases" };

export default async function Page({ params }: { params: Promise<{ workspace: string }> }): Promise<ReactNode> {
  const { workspace } = await params;
  return (
    <Prefetch workspace={workspace} queries={{ listCases: {} }}>
      <CasesPage />
    </Prefetch>
  );
}
