import type { Metadata } from "next";
import type { ReactNode } from "react";
import { Prefetch } from "@/components/data/prefetch";
import { ClientSetup } from "@/components/tokens/client-setup";
import { TokensCard } from "@/components/tokens/tokens-card";
import { Card } from "@/components/ui/card";
import { publicUrl } from "@/lib/config/addresses";

export const metadata: Metadata = { title: "API tokens · Settings" };

export default async function Page({ params }: { params: Promise<{ workspace: string }> }): Promise<ReactNode> {
  return (
    <Prefetch workspace={(await params).workspace} queries={{ listApiTokens: {} }}>
      <TokensCard serverUrl={publicUrl()} />
      <Card
        title="Connect a coding agent"
        description="Over MCP, an agent can start reviews, read and file findings, and publish, as far as its token allows."
      >
        <ClientSetup serverUrl={publicUrl()} token="YOUR_TOKEN" />
      </Card>
    </Prefetch>
  );
}
