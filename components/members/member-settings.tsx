"use client";

import type { ReactNode } from "react";
import { useAppQuery } from "@/components/data/use-app-query";
import { useCan, useViewer } from "@/components/shell/viewer";
import { Card } from "@/components/ui/card";
import { Notice } from "@/components/ui/notice";
import { QueryError } from "@/components/ui/query-error";
import { InvitationsCard } from "./invitations-card";
import { MemberItem } from "./member-item";
import { SignInCard } from "./sign-in-card";

export function MemberSettings(): ReactNode {
  const query = useAppQuery("getMembers", {});
  const signIn = useAppQuery("getGitHubSignIn", {}).data;
  const { isSample } = useViewer().workspace;
  const canManage = useCan("admin") && !isSample;
  return (
    <>
      <QueryError query={query} />
      {isSample && <Notice title="The sample is yours alone">Invite people to a workspace of your own.</Notice>}
      <Card
        title="Members"
        description="A viewer reads. A member also reviews, triages and publishes. An admin also changes the settings."
        className="p-0"
      >
        <ul className="divide-y">
          {query.data?.members.map((member) => (
            <MemberItem key={member.userId} member={member} canManage={canManage} />
          ))}
        </ul>
      </Card>
      {canManage && query.data && signIn && (
        <>
          <InvitationsCard admissions={query.data.admissions} gitHubIsOn={signIn.client !== null} />
          <SignInCard signIn={signIn} />
        </>
      )}
    </>
  );
}
