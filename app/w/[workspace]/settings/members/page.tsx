import type { Metadata } from "next";
import type { ReactNode } from "react";
import { Prefetch } from "@/components/data/prefetch";
import { MemberSettings } from "@/components/members/member-settings";

export const metadata: Metadata = { title: "Members · Settings" };

export default async function Page({ params }: { params: Promise<{ workspace: string }> }): Promise<ReactNode> {
  const { workspace } = await params;
  return (
    <Prefetch workspace={workspace} queries={{ getMembers: {}, getGitHubSignIn: {} }}>
      <MemberSettings />
    </Prefetch>
  );
}
