"use client";

import type { ReactNode } from "react";
import { useWorkspace } from "@/components/data/data-provider";
import { useAppQuery } from "@/components/data/use-app-query";
import { artifactHref } from "@/components/links";
import { AgentChips } from "@/components/review/agent-chips";
import { RunLog } from "@/components/runs/run-log";
import { CodeBlock } from "@/components/ui/code-block";
import { Fold } from "@/components/ui/fold";
import { QueryError } from "@/components/ui/query-error";
import { traceRef } from "@/lib/review/replay/case";
import { nameOf } from "@/lib/util/paths";
import { ReplayBadge } from "./replay-badge";
import { ReplayButton } from "./replay-button";
import { TestRuns } from "./test-runs";

export function ReplayDetail({ replayId }: { replayId: string }): ReactNode {
  const [workspace, query] = [useWorkspace(), useAppQuery("getReplay", { replayId })];
  if (!query.data) return <QueryError query={query} />;
  const { result, proof, files, commands, agentRuns, runId } = query.data;
  return (
    <div className="flex min-w-0 flex-col gap-2">
      <p className="wrap-anywhere">
        <ReplayBadge replay={query.data} /> {proof?.reason ?? [result?.summary, result?.reason].join(" ")}{" "}
        <ReplayButton replay={query.data} />
      </p>
      {!result && <RunLog runId={runId} />}
      {result?.arena_review && (
        <div>
          <p className="font-medium">Arena review: {result.arena_review.replaceAll("_", " ")}</p>
          <ul aria-label="Risk reasons" className="list-disc pl-5">
            {result.risk_reasons?.map((reason) => (
              <li key={reason}>{reason}</li>
            ))}
          </ul>
        </div>
      )}
      <div className="flex flex-wrap gap-1 empty:hidden">
        <AgentChips runs={agentRuns} />
      </div>
      {proof ? (
        <TestRuns proof={proof} />
      ) : (
        commands.map(({ id, label, command, exitCode, limit, output }) => (
          <Fold
            key={id}
            summary={
              <span className="font-mono text-xs wrap-anywhere">{`${label === "spoiled" ? "With nonsense in the test’s file, which must fail" : "At the head"}: ${command} → ${limit ? `limit on ${limit}` : `exit ${exitCode}`}`}</span>
            }
          >
            <CodeBlock>{`${traceRef(id)}\n\n${output}`}</CodeBlock>
          </Fold>
        ))
      )}
      {result && (
        <Fold summary="The result as JSON">
          <CodeBlock>{JSON.stringify(result, null, 2)}</CodeBlock>
        </Fold>
      )}
      <ul aria-label="Evidence files" className="flex flex-wrap gap-x-4 gap-y-1 empty:hidden">
        {files.map((name) => (
          <li key={name}>
            <a
              href={artifactHref(workspace, runId, name)}
              target="_blank"
              rel="noreferrer"
              className="link font-mono text-xs/6"
            >
              {nameOf(name)}
            </a>
          </li>
        ))}
      </ul>
    </div>
  );
}
