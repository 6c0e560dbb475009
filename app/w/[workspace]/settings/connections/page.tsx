import type { Metadata } from "next";
import type { ReactNode } from "react";
import { ConnectionSettings } from "@/components/connections/connection-settings";
import { Prefetch } from "@/components/data/prefetch";

export const metadata: Metadata = { title: "Connections · Settings" };

export default async function Page({ params }: { params: Promise<{ workspace: string }> }): Promise<ReactNode> {
  return (
    <Prefetch workspace={(await params).workspace} queries={{ getConnections: {} }}>
      <ConnectionSettings />
    </Prefetch>
  );
}
