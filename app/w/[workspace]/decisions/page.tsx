import type { Metadata } from "next";
import type { ReactNode } from "react";
import { Prefetch } from "@/components/data/prefetch";
import { DecisionsPage } from "@/components/decisions/decisions-page";

export const metadata: Metadata = { title: "Decisions" };

export default async function Page({ params }: { params: Promise<{ workspace: string }> }): Promise<ReactNode> {
  const { workspace } = await params;
  return (
    <Prefetch workspace={workspace} queries={{ listDecisions: {} }}>
      <DecisionsPage />
    </Prefetch>
  );
}
