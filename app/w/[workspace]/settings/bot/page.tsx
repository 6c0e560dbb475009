import type { Metadata } from "next";
import type { ReactNode } from "react";
import { BotSettings } from "@/components/bot/bot-settings";
import { Prefetch } from "@/components/data/prefetch";

export const metadata: Metadata = { title: "GitHub bot · Settings" };

export default async function Page({ params }: { params: Promise<{ workspace: string }> }): Promise<ReactNode> {
  return (
    <Prefetch workspace={(await params).workspace} queries={{ getBot: {} }}>
      <BotSettings />
    </Prefetch>
  );
}
