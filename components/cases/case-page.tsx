"use client";

import type { ReactNode } from "react";
import { useWorkspace } from "@/components/data/data-provider";
import { useAppQuery } from "@/components/data/use-app-query";
import { useCommand } from "@/components/data/use-command";
import { pullHref, runHref } from "@/components/links";
import { AgentChips } from "@/components/review/agent-chips";
import { PageHeader } from "@/components/shell/page-header";
import { useCan } from "@/components/shell/viewer";
import { Button, ButtonLink } from "@/components/ui/button";
import { Card } from "@/components/ui/card";
import { copyText } from "@/components/ui/copy-text";
import { FactList } from "@/components/ui/fact-list";
import { Markdown } from "@/components/ui/markdown";
import { Notice } from "@/components/ui/notice";
import { QueryError } from "@/components/ui/query-error";
import { RelativeTime } from "@/components/ui/relative-time";
import { traceRef } from "@/lib/review/replay/case";
import { shortSha } from "@/lib/util/format";
import { PURPOSE_WORDS } from "./replay-badge";
import { ReplayDetail } from "./replay-detail";

export function CasePage({ caseId }: { caseId: string }): ReactNode {
  const [workspace, query, replay, canReplay] = [
    useWorkspace(),
    useAppQuery("getCase", { caseId }),
    useCommand("replayCase"),
    useCan("review"),
  ];
  if (!query.data) return <QueryError query={query} className="m-4" />;
  const { frozen, pull, sources, replays } = query.data;
  const fields = {
    Id: <span className="font-mono text-xs">{frozen.id}</span>,
    Intent: <Markdown>{frozen.intent}</Markdown>,
    "Expected outcome": <Markdown>{frozen.expected_outcome}</Markdown>,
    "Source traces": frozen.source_trace_refs.map((ref) => (
      <div key={ref} className="flex flex-wrap items-center gap-x-2">
        <span className="font-mono text-xs">{ref}</span>
        <AgentChips runs={sources.filter(({ id }) => traceRef(id) === ref)} />
      </div>
    )),
  };
  return (
    <>
      <PageHeader title="Case">
        <Button onClick={() => void copyText(JSON.stringify(frozen, null, 2))}>Copy as JSON</Button>
        {canReplay && (
          <Button
            variant="primary"
            loading={replay.isPending || replays.some(({ result }) => !result)}
            onClick={() => replay.mutate({ case: frozen })}
          >
            Replay
          </Button>
        )}
      </PageHeader>
      <div className="mx-auto flex max-w-4xl flex-col gap-4 p-4 md:p-6">
        {replay.data?.refusal && <Notice tone="danger">{replay.data.refusal.reason}</Notice>}
        <Card
          title="Frozen case"
          description="What should happen. Every replay is judged against these words."
          action={
            pull && (
              <ButtonLink
                size="sm"
                href={pullHref(workspace, pull, "review")}
              >{`${pull.owner}/${pull.repo}#${pull.number}`}</ButtonLink>
            )
          }
        >
          <FactList facts={Object.entries(fields)} className="grid-cols-1 sm:grid-cols-[8rem_1fr]" />
        </Card>
        {replays.map(({ id, runId, purpose, headSha, requestedBy, createdAt }) => (
          <Card
            key={id}
            title={`${PURPOSE_WORDS[purpose]}${headSha ? ` at ${shortSha(headSha)}` : ""}`}
            description={
              <>
                Asked for by {requestedBy} <RelativeTime date={createdAt} />
              </>
            }
            action={
              purpose === "evolution" && (
                <ButtonLink size="sm" href={runHref(workspace, runId)}>
                  Open the candidate
                </ButtonLink>
              )
            }
          >
            <ReplayDetail replayId={id} />
          </Card>
        ))}
      </div>
    </>
  );
}
