import { z } from "zod";
import { db } from "@/lib/db/client";
import type { Prisma, RunStatus } from "@/lib/db/generated/client";
import { loadAssessment } from "@/lib/db/pass-facts";
import type { Assessment } from "@/lib/review/assess";
import type { ReviewSpend } from "@/lib/review/cost/spend";
import { panelReportSchema, panelRequestSchema, type PanelReport, type PanelRequest } from "@/lib/review/panels/panel";
import { agentRunView, OLDEST_FIRST, parseAgentRun, type AgentRunView } from "@/lib/services/runs/agent-run-view";
import { findPass } from "@/lib/services/reviews/find-pass";
import { spendOfRun } from "@/lib/services/runs/spend-of-run";
import { defineQuery } from "@/lib/services/use-case";
import { followUpOfJury, type Jury } from "./jury-follow-up";
import { noSuchPanel } from "./locks";

export interface PanelView {
  id: string;
  runId: string;
  title: string;
  status: RunStatus;
  problem: string | null;
  /** For a jury in a review, the `topicKey` of what it was asked about. */
  topic: string | null;
  conversationId: string | null;
  request: PanelRequest;
  report: PanelReport | null;
  /** For a jury in a review: see `JuryFollowUp`. */
  followUp: { outOfDate: boolean; dismissibleIds: string[]; unfiled: number } | null;
  requestedBy: string;
  createdAt: string;
  /** Of the latest attempt, oldest first. The spend is of all. */
  agentRuns: AgentRunView[];
  spend: ReviewSpend;
}

/** Oldest first. */
export async function loadPanels(where: Prisma.PanelWhereInput): Promise<PanelView[]> {
  const rows = await db().panel.findMany({
    where,
    omit: { messages: true },
    include: { run: { include: { agentRuns: OLDEST_FIRST } } },
    orderBy: { sequence: "asc" },
  });
  const assessments = new Map<string | null, Assessment | null>();
  for (const { passId } of rows)
    if (passId && !assessments.has(passId)) assessments.set(passId, await loadAssessment(db(), passId));
  const views = rows.map(async ({ id, runId, title, topic, conversationId, run, ...row }) => ({
    id,
    runId,
    title,
    status: run.status,
    problem: run.problem,
    topic,
    conversationId,
    requestedBy: run.startedBy,
    request: panelRequestSchema.parse(row.request),
    report: panelReportSchema.nullable().parse(row.report),
    followUp: await followUpView({ id, topic, ...row }, assessments.get(row.passId)),
    createdAt: row.createdAt.toISOString(),
    agentRuns: run.agentRuns
      .filter(({ attempt }) => attempt === run.attempt)
      .map(parseAgentRun)
      .map(agentRunView),
    spend: await spendOfRun(run),
  }));
  return Promise.all(views);
}

async function followUpView(jury: Jury, assessment?: Assessment | null): Promise<PanelView["followUp"]> {
  const followUp = assessment && (await followUpOfJury(jury, assessment));
  return followUp ? { ...followUp, unfiled: followUp.unfiled.length } : null;
}

export const getPanel = defineQuery({
  permission: "read",
  input: z.object({ panelId: z.string() }),
  async run({ workspaceId }, { panelId }): Promise<PanelView> {
    const [panel] = await loadPanels({ id: panelId, run: { workspaceId } });
    if (!panel) throw noSuchPanel();
    return panel;
  },
});

export const listJuries = defineQuery({
  permission: "read",
  input: z.object({ passId: z.string() }),
  async run(caller, { passId }): Promise<PanelView[]> {
    await findPass(caller, passId);
    return loadPanels({ passId });
  },
});
