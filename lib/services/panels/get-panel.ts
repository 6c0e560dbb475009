import { z } from "zod";
import { db } from "@/lib/db/client";
import type { Prisma, WorkStatus } from "@/lib/db/generated/client";
import type { ReviewSpend } from "@/lib/review/cost/spend";
import { panelReportSchema, panelRequestSchema, type PanelReport, type PanelRequest } from "@/lib/review/panels/panel";
import { agentRunView, OLDEST_FIRST, parseAgentRun, type AgentRunView } from "@/lib/services/review/agent-run-view";
import { findPass } from "@/lib/services/review/find-pass";
import { spendOfRun } from "@/lib/services/review/spend-of-run";
import { defineQuery } from "@/lib/services/use-case";
import { noSuchPanel } from "./locks";

export interface PanelView {
  id: string;
  title: string;
  status: WorkStatus;
  problem: string | null;
  /** For a jury in a review, the `topicKey` of what it was asked about. */
  topic: string | null;
  conversationId: string | null;
  request: PanelRequest;
  report: PanelReport | null;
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
  const views = rows.map(async ({ id, title, status, problem, topic, conversationId, requestedBy, run, ...row }) => ({
    id,
    title,
    status,
    problem,
    topic,
    conversationId,
    requestedBy,
    request: panelRequestSchema.parse(row.request),
    report: panelReportSchema.nullable().parse(row.report),
    createdAt: row.createdAt.toISOString(),
    agentRuns: run.agentRuns
      .filter(({ attempt }) => attempt === run.attempt)
      .map(parseAgentRun)
      .map(agentRunView),
    spend: await spendOfRun(run),
  }));
  return Promise.all(views);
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
