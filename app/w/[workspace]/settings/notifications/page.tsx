import type { Metadata } from "next";
import type { ReactNode } from "react";
import { Prefetch } from "@/components/data/prefetch";
import { BrowserCard } from "@/components/notifications/browser-card";
import { ChatCard } from "@/components/notifications/chat-card";

export const metadata: Metadata = { title: "Notifications · Settings" };

export default async function Page({ params }: { params: Promise<{ workspace: string }> }): Promise<ReactNode> {
  return (
    <Prefetch workspace={(await params).workspace} queries={{ getChatWebhook: {} }}>
      <BrowserCard />
      <ChatCard />
    </Prefetch>
  );
}
