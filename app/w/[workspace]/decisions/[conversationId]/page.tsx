import type { Metadata } from "next";
import type { ReactNode } from "react";
import { Prefetch } from "@/components/data/prefetch";
import { ConversationPage } from "@/components/decisions/conversation-page";

export const metadata: Metadata = { title: "Conversation" };

export default async function Page({
  params,
}: {
  params: Promise<{ workspace: string; conversationId: string }>;
}): Promise<ReactNode> {
  const { workspace, conversationId } = await params;
  return (
    <Prefetch workspace={workspace} queries={{ getConversation: { conversationId } }}>
      <ConversationPage conversationId={conversationId} />
    </Prefetch>
  );
}
