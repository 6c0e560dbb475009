"use client";

import type { ReactNode } from "react";
import { useCommand } from "@/components/data/use-command";
import type { Connections } from "@/lib/services/connections/get-connections";
import type { GitHubSettings } from "@/lib/services/connections/github-for";
import { ConnectionCard } from "./connection-card";
import { GitHubForm } from "./github-form";
import { GitHubTestOutcome } from "./test-outcomes";

interface GitHubCardProps {
  title: ReactNode;
  connection: Connections["gitHub"];
  children?: ReactNode;
}

export function GitHubCard({ connection, ...card }: GitHubCardProps): ReactNode {
  const test = useCommand("testGitHubConnection", { toastErrors: false });
  const { settings, source } = connection;
  return (
    <ConnectionCard
      {...card}
      kind="github"
      description="Reads pull requests and publishes your reviews. A public one needs no token until you publish."
      connection={connection}
      facts={
        settings
          ? [
              ["API", settings.apiUrl],
              ["Access", accessOf(settings, source === "settings")],
            ]
          : []
      }
      test={test}
      testOutcome={<GitHubTestOutcome test={test} />}
      form={(frame) => <GitHubForm {...frame} connection={connection} />}
    />
  );
}

function accessOf({ kind, appId }: GitHubSettings, saved: boolean): string {
  if (kind === "app") return `App ${appId}, its key stored encrypted`;
  if (kind === "token") return saved ? "Token, stored encrypted" : "Token, from GH_TOKEN or GITHUB_TOKEN";
  return "None: public repositories only, and no publishing";
}
