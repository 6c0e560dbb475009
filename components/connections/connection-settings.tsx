"use client";

import type { ReactNode } from "react";
import { useAppQuery } from "@/components/data/use-app-query";
import { LinkSettings } from "@/components/github-link/link-settings";
import { FixedSetupNotice } from "@/components/settings/fixed-setup-notice";
import { useSetupIsFixed } from "@/components/shell/viewer";
import { Card } from "@/components/ui/card";
import { QueryError } from "@/components/ui/query-error";
import { FurtherEndpoints } from "./further-endpoints";
import { GitHubCard } from "./github-card";
import { LoginForm } from "./login-form";
import { ModelCard } from "./model-card";

export function ConnectionSettings(): ReactNode {
  const connections = useAppQuery("getConnections", {});
  const isFixed = useSetupIsFixed();
  return (
    <>
      <QueryError query={connections} />
      <FixedSetupNotice page="connections" />
      {!isFixed && connections.data && (
        <>
          <GitHubCard title="GitHub" connection={connections.data.gitHub} />
          <ModelCard title="Model" connection={connections.data.model} />
          <FurtherEndpoints endpoints={connections.data.endpoints} />
        </>
      )}
      <Card
        title="You on GitHub"
        description="Your login makes the inbox yours, and keeps you from approving your own pull requests. Without it, no review that you publish approves."
      >
        <LoginForm />
      </Card>
      {!isFixed && <LinkSettings />}
    </>
  );
}
