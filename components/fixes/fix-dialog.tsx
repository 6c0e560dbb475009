"use client";

import { Download, GitCommitHorizontal, MessageSquareDiff } from "lucide-react";
import type { ReactNode } from "react";
import { useWorkspace } from "@/components/data/data-provider";
import { useAppQuery } from "@/components/data/use-app-query";
import { useCommand } from "@/components/data/use-command";
import { fixPatchHref } from "@/components/links";
import { usePull } from "@/components/pull/pull-context";
import { AgentChips } from "@/components/review/agent-chips";
import { RunButton } from "@/components/runs/run-buttons";
import { RunLog } from "@/components/runs/run-log";
import { useCan } from "@/components/shell/viewer";
import { Button, ButtonAnchor } from "@/components/ui/button";
import { Dialog } from "@/components/ui/dialog";
import { Notice } from "@/components/ui/notice";
import { QueryError } from "@/components/ui/query-error";
import { Spinner } from "@/components/ui/spinner";
import { formatCost } from "@/lib/review/cost/prices";
import { FIX_STAGE_WORDS } from "@/lib/review/fix";
import { isUnderWay } from "@/lib/review/run-status";
import type { FixView } from "@/lib/services/fixes/get-fixes";
import { plural, shortSha } from "@/lib/util/format";
import { FixBadge } from "./fix-badge";
import { FixReportView } from "./fix-report";
import { otherWays, Sendings } from "./sendings";

interface FixDialogProps {
  fixId: string;
  onFixAgain(findingIds: string[]): void;
  onClose(): void;
}

export function FixDialog({ fixId, onFixAgain, onClose }: FixDialogProps): ReactNode {
  const query = useAppQuery("getFix", { fixId });
  const { pull } = usePull();
  const fix = query.data;
  return (
    <Dialog
      open
      size="lg"
      onOpenChange={onClose}
      title="Fix"
      description={fix && describe(fix)}
      className="flex flex-col gap-3 *:shrink-0"
      footer={
        fix &&
        (fix.report ? (
          // Mounting asks GitHub what stands in the way of a commit.
          <Choices key={`${pull.headSha} ${pull.state}`} fix={fix} onFixAgain={() => onFixAgain(fix.findingIds)} />
        ) : (
          <RunButton size="md" runId={fix.runId} status={fix.status} />
        ))
      }
    >
      <QueryError query={query} />
      {query.isPending && <Spinner />}
      {fix && (
        <>
          <p role="status" className="wrap-anywhere">
            <FixBadge fix={fix} /> {fix.report?.reason ?? fix.problem ?? (fix.stage && FIX_STAGE_WORDS[fix.stage])}
          </p>
          {isUnderWay(fix.status) && <RunLog runId={fix.runId} />}
          {fix.report && <FixReportView report={fix.report} />}
          <div className="flex flex-wrap gap-1 empty:hidden">
            <AgentChips runs={fix.agentRuns} />
          </div>
        </>
      )}
    </Dialog>
  );
}

function describe({ findingIds, headSha, startedBy, spend }: FixView): string {
  const cost = spend.cost ? ` It has cost ${formatCost(spend.cost)}.` : "";
  return `For ${plural(findingIds.length, "finding")} at ${shortSha(headSha)}, asked for by ${startedBy}.${cost}`;
}

function Choices({ fix, onFixAgain }: { fix: FixView; onFixAgain(): void }): ReactNode {
  const { id: fixId, report } = fix;
  const [workspace, { pull }] = [useWorkspace(), usePull()];
  const [canPublish, canFix] = [useCan("publish"), useCan("review")];
  const commit = useCommand("commitFix", { toastErrors: false });
  const suggest = useCommand("suggestFix", { toastErrors: false });
  const isOpen = (way: "commit" | "suggestions"): boolean => canPublish && fix[way]?.state !== "sent";
  const mayTry = isOpen("commit") && fix.commit?.state !== "sending";
  const asked = useAppQuery("getCommitObstacle", { fixId }, { live: false, staleTime: 0, enabled: mayTry });
  const obstacle = mayTry ? asked.data : null;
  const cause = fix.commit?.state === "refused" && !commit.error ? null : mayTry && (obstacle ?? commit.error?.message);
  const isSound = report?.label !== "tests_fail" && report?.reading.outcome !== "objected";
  return (
    <>
      <div className="flex w-full flex-col gap-2 empty:hidden">
        <Sendings fix={fix} />
        {cause && (
          <Notice tone="warning" title="It cannot be committed">
            {cause} {otherWays(fix)} {pull.headSha !== fix.headSha && "“Fix again” writes a patch for the new head."}
          </Notice>
        )}
        {suggest.error && <Notice tone="danger">{suggest.error.message}</Notice>}
        {!canFix && (
          <Notice>
            You can download the patch. Sending it to GitHub takes the right to publish, in the latest review.
          </Notice>
        )}
      </div>
      {canFix && fix.commit?.state !== "sent" && (
        <Button variant="ghost" className="mr-auto" onClick={onFixAgain}>
          Fix again
        </Button>
      )}
      <ButtonAnchor href={fixPatchHref(workspace, fixId)}>
        <Download aria-hidden />
        Download
      </ButtonAnchor>
      {isOpen("suggestions") && fix.commit?.state !== "sent" && (
        <Button
          loading={suggest.isPending || fix.suggestions?.state === "sending"}
          onClick={() => suggest.mutate({ fixId })}
        >
          <MessageSquareDiff aria-hidden />
          Post as suggestions
        </Button>
      )}
      {isOpen("commit") && (
        <Button
          variant={isSound ? "primary" : "secondary"}
          className="max-w-full"
          disabled={Boolean(obstacle)}
          loading={commit.isPending || !mayTry}
          onClick={() => commit.mutate({ fixId })}
        >
          <GitCommitHorizontal aria-hidden />
          <span className="max-w-64 truncate">Commit to {pull.headRef}</span>
        </Button>
      )}
    </>
  );
}
