import { db, type Transaction } from "@/lib/db/client";
import { enqueueWorkflow } from "@/lib/db/enqueue-workflow";
import type { Prisma } from "@/lib/db/generated/client";
import { storable } from "@/lib/db/storable";
import type { PanelRequest } from "@/lib/review/panels/panel";
import { policySchema } from "@/lib/review/policy";
import { runSettingsSchema, type RunSettings } from "@/lib/review/run-settings";
import { allowanceOf } from "@/lib/services/reviews/workspace-settings";
import { openSideRun } from "@/lib/services/side-run";

export const PANEL_WORKFLOW = "panel";

export interface NewPanel extends Pick<
  Prisma.PanelCreateManyInput,
  "passId" | "topic" | "conversationId" | "repositoryId" | "pullRequestId" | "requestedBy"
> {
  /** Opening the same id again does nothing. */
  id?: string;
  workspaceId: string;
  title: string;
  request: PanelRequest;
  /** The words of the change that it is about. */
  words?: Pick<RunSettings, "title" | "description">;
}

/** A panel has a run of its own, with a review's budget. */
export async function openPanel(tx: Transaction, panel: NewPanel): Promise<{ panelId: string }> {
  const {
    id = crypto.randomUUID(),
    workspaceId,
    words = { title: panel.title, description: "" },
    ...row
  } = storable(panel);
  const workspace = await tx.workspace.findUniqueOrThrow({ where: { id: workspaceId } });
  const { level, language } = policySchema.parse(workspace.policy);
  const settings = runSettingsSchema.parse({
    level,
    language,
    title: words.title,
    description: words.description,
    ...allowanceOf(workspace),
  });
  const runId = `panel-${id}`;
  await openSideRun(tx, runId, workspaceId, settings);
  await tx.panel.createMany({ data: { ...row, id, runId, kind: row.request.kind }, skipDuplicates: true });
  await enqueuePanel(tx, workspaceId, id, 1);
  return { panelId: id };
}

export function enqueuePanel(tx: Transaction, workspaceId: string, panelId: string, attempt: number): Promise<void> {
  return enqueueWorkflow(tx, {
    name: PANEL_WORKFLOW,
    id: `panel-${panelId}-${attempt}`,
    queue: "questions",
    workspaceId,
    input: { panelId, attempt },
  });
}

/** False once it has ended, or was cancelled or retried. */
export async function isPanelCurrent(job: { panelId: string; attempt: number }): Promise<boolean> {
  return (await db().panel.count({ where: { id: job.panelId, status: "running", run: { attempt: job.attempt } } })) > 0;
}
