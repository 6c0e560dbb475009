"use client";

import type { ReactNode } from "react";
import { useAppQuery } from "@/components/data/use-app-query";
import { FixedSetupNotice } from "@/components/settings/fixed-setup-notice";
import { useCanSetUp } from "@/components/shell/viewer";
import { Card } from "@/components/ui/card";
import { QueryError } from "@/components/ui/query-error";
import { InvitationsCard } from "./invitations-card";
import { MemberItem } from "./member-item";
import { SignInCard } from "./sign-in-card";

export function MemberSettings(): ReactNode {
  const query = useAppQuery("getMembers", {});
  const signIn = useAppQuery("getGitHubSignIn", {}).data;
  const canManage = useCanSetUp("admin");
  return (
    <>
      <QueryError query={query} />
      <FixedSetupNotice page="members" />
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
