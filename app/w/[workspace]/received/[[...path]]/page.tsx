import type { Metadata } from "next";
import type { ReactNode } from "react";
import { Prefetch } from "@/components/data/prefetch";
import { ReceivedPage } from "@/components/sample/received-page";

export const metadata: Metadata = { title: "What GitHub received" };

/** The stand-in has no pages of its own, so every link to one leads here, whatever its path. */
export default async function Page({ params }: { params: Promise<{ workspace: string }> }): Promise<ReactNode> {
  return (
    <Prefetch workspace={(await params).workspace} queries={{ getSampleReceipts: {} }}>
      <ReceivedPage />
    </Prefetch>
  );
}
