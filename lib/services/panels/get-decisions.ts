import { z } from "zod";
import { db } from "@/lib/db/client";
import { formatRepoRef } from "@/lib/github/references";
import { transcriptSchema } from "@/lib/panels/transcripts/transcript";
import { juryReportSchema, type JuryResult } from "@/lib/review/panels/jury";
import { isStopped, type RunStatus } from "@/lib/review/run-status";
import { defineQuery } from "@/lib/services/use-case";
import { noSuchConversation } from "./locks";
import { loadPanels, type PanelView } from "./get-panel";

export interface DecisionRow {
  id: string;
  kind: "conversation" | "plan";
  title: string;
  repository: string | null;
  by: string;
  at: string;
  /** Of a plan's jury. */
  outcome: JuryResult | "running" | "failed" | null;
}

/** Conversations and plans, the latest first. */
export const listDecisions = defineQuery({
  permission: "read",
  input: z.object({ limit: z.int().min(1).max(5_000).default(50) }),
  async run({ workspaceId }, { limit }): Promise<{ rows: DecisionRow[]; hasMore: boolean }> {
    const take = limit + 1;
    const [conversations, plans] = await Promise.all([
      db().conversation.findMany({
        where: { workspaceId },
        omit: { opening: true },
        include: { repository: true },
        orderBy: { updatedAt: "desc" },
        take,
      }),
      db().panel.findMany({
        where: { kind: "jury", passId: null, run: { workspaceId } },
        omit: { request: true },
        include: { repository: true, run: { select: { status: true, startedBy: true } } },
        orderBy: { createdAt: "desc" },
        take,
      }),
    ]);
    const rows: DecisionRow[] = [
      ...conversations.map(({ id, title, repository, startedBy, updatedAt }) => ({
        id,
        title,
        kind: "conversation" as const,
        by: startedBy,
        at: updatedAt.toISOString(),
        outcome: null,
        repository: repository && formatRepoRef(repository),
      })),
      ...plans.map(({ id, title, repository, createdAt, report, run: { status, startedBy } }) => ({
        id,
        title,
        kind: "plan" as const,
        by: startedBy,
        at: createdAt.toISOString(),
        repository: repository && formatRepoRef(repository),
        outcome: outcomeOf(status, report),
      })),
    ];
    return { rows: rows.sort((a, b) => b.at.localeCompare(a.at)).slice(0, limit), hasMore: rows.length > limit };
  },
});

function outcomeOf(status: RunStatus, report: unknown): DecisionRow["outcome"] {
  if (status === "finished") return juryReportSchema.parse(report).result;
  return isStopped(status) ? "failed" : "running";
}

export interface ConversationView {
  id: string;
  title: string;
  repository: string | null;
  /** What was said before it came here. */
  earlier: { role: "user" | "assistant"; text: string }[];
  turns: PanelView[];
}

export const getConversation = defineQuery({
  permission: "read",
  input: z.object({ conversationId: z.string() }),
  async run({ workspaceId }, { conversationId: id }): Promise<ConversationView> {
    const row = await db().conversation.findFirst({ where: { id, workspaceId }, include: { repository: true } });
    if (!row) throw noSuchConversation();
    const { messages } = transcriptSchema.parse(row.opening);
    return {
      id,
      title: row.title,
      repository: row.repository && formatRepoRef(row.repository),
      earlier: messages.flatMap(({ role, text }) =>
        (role === "user" || role === "assistant") && text ? { role, text } : [],
      ),
      turns: await loadPanels({ conversationId: id }),
    };
  },
});
