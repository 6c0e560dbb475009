import type { Metadata } from "next";
import type { ReactNode } from "react";
import { Prefetch } from "@/components/data/prefetch";
import { PolicyCard } from "@/components/settings/policy-card";
import { WorkspaceCard } from "@/components/settings/workspace-card";

export const metadata: Metadata = { title: "General · Settings" };

export default async function Page({ params }: { params: Promise<{ workspace: string }> }): Promise<ReactNode> {
  const { workspace } = await params;
  return (
    <Prefetch workspace={workspace} queries={{ getPolicy: {}, getAgents: {} }}>
      <WorkspaceCard />
      <PolicyCard />
    </Prefetch>
  );
}
