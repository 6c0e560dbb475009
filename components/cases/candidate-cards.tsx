"use client";

import { diffWordsWithSpace } from "diff";
import type { ReactNode } from "react";
import { useWorkspace } from "@/components/data/data-provider";
import { useAppQuery } from "@/components/data/use-app-query";
import { useCommand } from "@/components/data/use-command";
import { casesHref } from "@/components/links";
import { RunButton } from "@/components/runs/run-buttons";
import { useCan } from "@/components/shell/viewer";
import { Button, ButtonLink } from "@/components/ui/button";
import { Card } from "@/components/ui/card";
import { CodeBlock } from "@/components/ui/code-block";
import { Notice } from "@/components/ui/notice";
import type { Patch } from "@/lib/review/replay/patch";
import { isUnderWay } from "@/lib/review/run-status";
import type { CandidateView } from "@/lib/services/evolution/candidates";
import { ArenaTable } from "./arena-table";
import { ReplayDetail } from "./replay-detail";

/** What a run of `evolution` came to. */
export function CandidateCards({ runId }: { runId: string }): ReactNode {
  const [workspace, candidate] = [useWorkspace(), useAppQuery("getCandidate", { runId }).data];
  if (!candidate) return null;
  const { patch, replayId, caseId, expectedOutcome, closed } = candidate;
  return (
    <>
      {patch && (
        <Card
          title="Candidate patch"
          description={
            patch.of === "brief"
              ? `To the brief of ${patch.agent}.`
              : `A new rule for ${patch.paths.join(", ") || "the whole repository"}.`
          }
        >
          <PatchText patch={patch} />
        </Card>
      )}
      {replayId && (
        <Card
          title="Replay"
          description={`Expected: ${expectedOutcome}`}
          action={
            <ButtonLink size="sm" href={casesHref(workspace, caseId)}>
              Open the case
            </ButtonLink>
          }
        >
          <ReplayDetail replayId={replayId} />
        </Card>
      )}
      {patch && closed && <ArenaCard runId={runId} {...candidate} />}
    </>
  );
}

function PatchText({ patch }: { patch: Patch }): ReactNode {
  return (
    <CodeBlock>
      {diffWordsWithSpace(patch.of === "brief" ? patch.before : "", patch.after).map(
        ({ added, removed, value }, index) => {
          if (added)
            return (
              <ins key={index} className="bg-success-soft text-success">
                {value}
              </ins>
            );
          return removed ? (
            <del key={index} className="bg-danger-soft text-danger">
              {value}
            </del>
          ) : (
            value
          );
        },
      )}
    </CodeBlock>
  );
}

function ArenaCard({ runId, arena, adoptedBy }: CandidateView & { runId: string }): ReactNode {
  const [start, adopt, rollBack] = [
    useCommand("startArena"),
    useCommand("adoptCandidate"),
    useCommand("rollBackCandidate"),
  ];
  const running = arena !== null && isUnderWay(arena.status);
  const actions = useCan("admin") && (
    <div className="flex gap-1.5">
      {arena && <RunButton runId={arena.runId} status={arena.status} needs="admin" />}
      {!adoptedBy && (
        <Button size="sm" loading={start.isPending || running} onClick={() => start.mutate({ runId })}>
          Run arena
        </Button>
      )}
      {adoptedBy ? (
        <Button size="sm" loading={rollBack.isPending} onClick={() => rollBack.mutate({ runId })}>
          Roll back
        </Button>
      ) : (
        <Button
          size="sm"
          variant="primary"
          disabled={arena?.status !== "finished"}
          loading={adopt.isPending}
          onClick={() => adopt.mutate({ runId })}
        >
          Adopt
        </Button>
      )}
    </div>
  );
  return (
    <Card title="Arena" action={actions} className="flex flex-col gap-3">
      {adoptedBy && <Notice tone="success">Adopted by {adoptedBy}. New reviews use it.</Notice>}
      {arena?.problem && <Notice tone="danger">{arena.problem}</Notice>}
      {arena?.report?.pairedCases ? (
        <ArenaTable report={arena.report} />
      ) : (
        <p className="text-muted">
          The arena reviews up to 20 commits that your team has triaged, with the patch and without, so it costs up to
          40 reviews. Adopt opens once it has finished.
        </p>
      )}
    </Card>
  );
}
