import { z } from "zod";
import { AppError } from "@/lib/app-error";
import { db } from "@/lib/db/client";
import type { Prisma } from "@/lib/db/generated/client";
import { holdsSecret } from "@/lib/fix/patch";
import type { ReviewSpend } from "@/lib/review/cost/spend";
import { FIX_STAGE_WORDS, fixReportSchema, type FixReport, type FixStage } from "@/lib/review/fix";
import type { RunStatus } from "@/lib/review/run-status";
import { can } from "@/lib/services/permissions";
import { sendingsOf, type Sending, type Way } from "@/lib/services/publishing/patch-notes";
import type { PullAddress } from "@/lib/services/pulls/find-pull";
import { agentRunView, OLDEST_FIRST, parseAgentRun, type AgentRunView } from "@/lib/services/runs/agent-run-view";
import { spendOfRun } from "@/lib/services/runs/spend-of-run";
import { defineQuery } from "@/lib/services/use-case";
import { findFix, loadWrittenFix } from "./stored-fix";

export interface FixRow extends Record<Way, Sending | null> {
  id: string;
  runId: string;
  findingIds: string[];
  headSha: string;
  status: RunStatus;
  problem: string | null;
  startedBy: string;
  /** Null until it has its patch. */
  summary: Pick<FixReport, "title" | "label" | "reason"> | null;
}

export interface FixView extends FixRow {
  pull: PullAddress;
  stage: FixStage | null;
  report: FixReport | null;
  agentRuns: AgentRunView[];
  spend: ReviewSpend;
}

const ROW = {
  include: { run: { select: { status: true, problem: true, startedBy: true } } },
  omit: { change: true },
} as const;
type Row = Prisma.FixGetPayload<typeof ROW>;

const summarySchema = fixReportSchema.pick({ title: true, label: true, reason: true }).nullable();
const stageSchema = z
  .enum(Object.keys(FIX_STAGE_WORDS) as FixStage[])
  .nullable()
  .catch(null);

async function fixRow(fix: Row): Promise<FixRow> {
  const { id, runId, findingIds, headSha } = fix;
  const { status, problem, startedBy } = fix.run;
  return {
    id,
    runId,
    findingIds,
    headSha,
    status,
    problem,
    startedBy,
    summary: summarySchema.parse(fix.report),
    ...(fix.report ? await sendingsOf(db(), fix) : { commit: null, suggestions: null }),
  };
}

/** The latest 50, newest first. */
export const listFixes = defineQuery({
  permission: "read",
  input: z.object({ pullRequestId: z.string() }),
  async run({ workspaceId }, { pullRequestId }): Promise<FixRow[]> {
    const pull = await db().pullRequest.findFirst({
      where: { id: pullRequestId, repository: { workspaceId } },
      select: { fixes: { ...ROW, orderBy: { createdAt: "desc" }, take: 50 } },
    });
    if (!pull) throw new AppError("not_found", "There is no such pull request in this workspace.");
    return Promise.all(pull.fixes.map(fixRow));
  },
});

export async function loadFixView(workspaceId: string, id: string): Promise<FixView> {
  const fix = await findFix(db(), workspaceId, { id });
  const { runId, run, pullRequest } = fix;
  const agentRuns = await db().agentRun.findMany({ where: { runId }, ...OLDEST_FIRST });
  return {
    ...(await fixRow(fix)),
    pull: { owner: pullRequest.repository.owner, repo: pullRequest.repository.name, number: pullRequest.number },
    stage: stageSchema.parse(fix.stage),
    report: fixReportSchema.nullable().parse(fix.report),
    agentRuns: agentRuns.map(parseAgentRun).map(agentRunView),
    spend: await spendOfRun({ ...run, agentRuns }),
  };
}

export const getFix = defineQuery({
  permission: "read",
  input: z.object({ fixId: z.string() }),
  run: ({ workspaceId }, { fixId }): Promise<FixView> => loadFixView(workspaceId, fixId),
});

/**
 * For `git apply`. The lines around a change may hold a secret, which only a person who could commit the patch gets to
 * see. For anyone else, a model included, it is redacted, and may then not apply.
 */
export const getFixPatch = defineQuery({
  permission: "read",
  input: z.object({ fixId: z.string() }),
  async run({ workspaceId, role, inPerson }, { fixId: id }): Promise<{ patch: string; redacted: boolean }> {
    await findFix(db(), workspaceId, { id });
    const fix = await loadWrittenFix(db(), id);
    const redacted = !(inPerson && can(role, "publish")) && holdsSecret(fix);
    return { patch: redacted ? fix.shownPatch : fix.patch, redacted };
  },
});
