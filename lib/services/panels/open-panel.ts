import type { Transaction } from "@/lib/db/client";
import type { Prisma } from "@/lib/db/generated/client";
import { storable } from "@/lib/db/storable";
import type { PanelRequest } from "@/lib/review/panels/panel";
import { policySchema } from "@/lib/review/policy";
import { runSettingsSchema, type RunSettings } from "@/lib/review/run-settings";
import type { RunEvent } from "@/lib/services/runs/kind";
import { allowanceOf } from "@/lib/services/runs/settings";
import { startRun, type Starter } from "@/lib/services/runs/start";
import { panelKind } from "./panel-kind";

export interface NewPanel extends Pick<
  Prisma.PanelCreateManyInput,
  "passId" | "topic" | "conversationId" | "repositoryId" | "pullRequestId"
> {
  /** Opening the same id again does nothing. */
  id?: string;
  title: string;
  request: PanelRequest;
  /** The words of the change that it is about. */
  words?: Pick<RunSettings, "title" | "description">;
  /** For the audit trail, which is about its pass or else about the panel. */
  event: Omit<RunEvent, "subjectId">;
}

/** A panel has a run of its own, with a review's budget. */
export async function openPanel(tx: Transaction, starter: Starter, panel: NewPanel): Promise<{ panelId: string }> {
  const { id = crypto.randomUUID(), event, words = { title: panel.title, description: "" }, ...row } = storable(panel);
  const workspace = await tx.workspace.findUniqueOrThrow({ where: { id: starter.workspaceId } });
  const { level, language } = policySchema.parse(workspace.policy);
  const settings = runSettingsSchema.parse({
    level,
    language,
    title: words.title,
    description: words.description,
    ...allowanceOf(workspace),
  });
  await startRun(tx, panelKind, starter, { id: `panel-${id}`, settings }, async (runId) => {
    await tx.panel.createMany({ data: { ...row, id, runId, kind: row.request.kind } });
    return { ...event, subjectId: row.passId ?? id };
  });
  return { panelId: id };
}
