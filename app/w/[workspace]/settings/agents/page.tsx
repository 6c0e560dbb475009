import type { Metadata } from "next";
import type { ReactNode } from "react";
import { AgentsCard } from "@/components/agents/agents-card";
import { Prefetch } from "@/components/data/prefetch";

export const metadata: Metadata = { title: "Agents · Settings" };

export default async function Page({ params }: { params: Promise<{ workspace: string }> }): Promise<ReactNode> {
  return (
    <Prefetch workspace={(await params).workspace} queries={{ getAgents: {} }}>
      <AgentsCard />
    </Prefetch>
  );
}
