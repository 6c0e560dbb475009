"use client";

import { FlaskConical, Inbox } from "lucide-react";
import type { ReactNode } from "react";
import { GitHubCard } from "@/components/connections/github-card";
import { LoginForm } from "@/components/connections/login-form";
import { ModelCard } from "@/components/connections/model-card";
import { useAppQuery } from "@/components/data/use-app-query";
import { useOpenSample } from "@/components/sample/use-open-sample";
import { useCan, useViewer } from "@/components/shell/viewer";
import { Button } from "@/components/ui/button";
import { Card } from "@/components/ui/card";
import { EmptyState } from "@/components/ui/empty-state";
import { QueryError } from "@/components/ui/query-error";
import { AddForm } from "./add-form";

export function FirstRun(): ReactNode {
  const connections = useAppQuery("getConnections", {});
  const sample = useOpenSample();
  const { confined } = useViewer();
  if (!useCan("review")) {
    return (
      <EmptyState icon={Inbox} title="Nothing to read yet" heading="h1" className="sm:mt-24">
        Pull requests appear here once a member adds a repository.
      </EmptyState>
    );
  }
  return (
    <div className="mx-auto flex max-w-2xl flex-col gap-5 px-4 pt-8 pb-16 md:pt-12">
      <div>
        <h1 className="text-xl font-semibold tracking-tight">Set up Control Center</h1>
        <p className="mt-1.5 text-base text-muted">
          A panel of AI agents reviews a pull request and checks each other’s findings. You triage, and nothing reaches
          GitHub until you publish it.
        </p>
      </div>
      {!confined && (
        <div className="flex flex-wrap items-center gap-x-6 gap-y-3 rounded-lg border bg-subtle px-4 py-3">
          <p className="flex-1 basis-64 text-muted">
            <strong className="block font-medium text-fg">Look around first, with no keys</strong>
            Three pull requests, a scripted model and a stand-in for GitHub.
          </p>
          <Button variant="primary" loading={sample.opening} onClick={sample.open}>
            <FlaskConical aria-hidden />
            Try the sample
          </Button>
        </div>
      )}
      <QueryError query={connections} />
      {connections.data && (
        <>
          <GitHubCard title={<Step number={1}>Connect GitHub</Step>} connection={connections.data.gitHub}>
            {connections.data.gitHub.settings?.kind === "app" && <LoginForm />}
          </GitHubCard>
          <ModelCard title={<Step number={2}>Connect a model</Step>} connection={connections.data.model} />
        </>
      )}
      <Card title={<Step number={3}>Add something to review</Step>}>
        <AddForm />
      </Card>
    </div>
  );
}

function Step({ number, children }: { number: number; children: ReactNode }): ReactNode {
  return (
    <>
      <span aria-hidden className="mr-2 text-muted tabular-nums">
        {number}
      </span>
      {children}
    </>
  );
}
