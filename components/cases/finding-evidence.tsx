"use client";

import { FlaskConical, RotateCw } from "lucide-react";
import type { ReactNode } from "react";
import { useWorkspace } from "@/components/data/data-provider";
import { useAppQuery } from "@/components/data/use-app-query";
import { useCommand } from "@/components/data/use-command";
import { casesHref } from "@/components/links";
import { usePull } from "@/components/pull/pull-context";
import { RunLog } from "@/components/runs/run-log";
import { useCan } from "@/components/shell/viewer";
import { Button } from "@/components/ui/button";
import { Link } from "@/components/ui/link";
import { isLive, type Finding } from "@/lib/review/finding";
import type { ReplayRow } from "@/lib/services/replay/get-replays";
import { shortSha } from "@/lib/util/format";
import { PURPOSE_WORDS, ReplayBadge } from "./replay-badge";
import { ReplayButton } from "./replay-button";
import { TestRuns } from "./test-runs";

/** Newest first. */
function useReplaysOf({ filings }: Finding): ReplayRow[] {
  const passId = usePull().pull.pass?.id;
  const { data = [] } = useAppQuery("listFindingReplays", { passId: passId ?? "" }, { enabled: passId !== undefined });
  return data.filter(({ findingId }) => filings.some(({ id }) => id === findingId));
}

/** Its proof, and the latest fix check that someone asked for. */
export function FindingEvidence({ finding }: { finding: Finding }): ReactNode {
  const [workspace, replays] = [useWorkspace(), useReplaysOf(finding)];
  const proof = replays.find(
    ({ id, purpose, status }) => purpose === "prove" && (status !== "finished" || id === finding.proof?.replayId),
  );
  const check = replays.find(({ purpose }) => purpose === "verify");
  const shownAsCard =
    check?.result &&
    check.headSha === finding.past?.check?.headSha &&
    check.result.status === finding.past.check.result.status;
  return [proof, shownAsCard ? undefined : check].map(
    (replay) =>
      replay && (
        <section
          key={replay.id}
          aria-label={PURPOSE_WORDS[replay.purpose]}
          className="flex min-w-0 flex-col gap-1 rounded-md border bg-canvas px-3 py-2"
        >
          <p className="flex flex-wrap items-center gap-x-2">
            <span className="font-medium">{PURPOSE_WORDS[replay.purpose]}</span>
            <ReplayBadge replay={replay} />
            <span className="text-xs text-muted">
              {replay.purpose === "verify" &&
                (finding.proof?.label === "reproduced" ? "by its test " : "checked by reading ")}
              {replay.headSha && `at ${shortSha(replay.headSha)}`}
            </span>
            <Link href={casesHref(workspace, replay.caseId)} className="link ml-auto text-xs">
              Case and evidence
            </Link>
            <ReplayButton replay={replay} />
          </p>
          <p className="wrap-anywhere">{replay.result?.reason ?? replay.result?.summary}</p>
          {!replay.result && <RunLog runId={replay.runId} />}
          {replay.proof && <TestRuns proof={replay.proof} />}
        </section>
      ),
  );
}

export function EvidenceButtons({ finding }: { finding: Finding }): ReactNode {
  const [prove, verify, replays] = [useCommand("proveFinding"), useCommand("verifyFix"), useReplaysOf(finding)];
  const [canProve, canVerify] = [useCan("review"), useCan("triage")];
  const { pull } = usePull();
  const { data: repositories } = useAppQuery("listRepositories", {}, { enabled: canProve });
  const hasSandbox = repositories?.some(
    ({ fullName, sandbox }) => sandbox && fullName === `${pull.owner}/${pull.repo}`,
  );
  // On the very commit on which it was filed, there is no fix to find.
  const mayBeFixed = finding.past !== null || pull.pass?.stale;
  const isRunning = (purpose: string): boolean =>
    replays.some((replay) => replay.purpose === purpose && !replay.result);
  if (!isLive(finding)) return null;
  return (
    <>
      {canProve && hasSandbox && finding.kind === "bug" && finding.proof?.label !== "reproduced" && (
        <Button
          size="sm"
          loading={prove.isPending || isRunning("prove")}
          onClick={() => prove.mutate({ findingId: finding.id })}
        >
          <FlaskConical aria-hidden />
          Prove
        </Button>
      )}
      {canVerify && mayBeFixed && (
        <Button
          size="sm"
          loading={verify.isPending || isRunning("verify")}
          onClick={() => verify.mutate({ findingId: finding.id })}
        >
          <RotateCw aria-hidden />
          Verify fix
        </Button>
      )}
    </>
  );
}
