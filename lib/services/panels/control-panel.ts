import { z } from "zod";
import { AppError } from "@/lib/app-error";
import { db } from "@/lib/db/client";
import { Prisma } from "@/lib/db/generated/client";
import { closeAgentRuns } from "@/lib/db/store/transcript-store";
import { isWhole, panelReportSchema } from "@/lib/review/panels/panel";
import { runSettingsSchema } from "@/lib/review/run-settings";
import { requireModel } from "@/lib/services/reviews/require-model";
import { allowanceOf } from "@/lib/services/reviews/workspace-settings";
import { defineCommand } from "@/lib/services/use-case";
import { lockIdleConversation, lockPanel } from "./locks";
import { enqueuePanel } from "./open-panel";

const input = z.object({ panelId: z.string() });

export const cancelPanel = defineCommand({
  permission: "review",
  input,
  run: (caller, { panelId }): Promise<null> =>
    db().$transaction(async (tx) => {
      const { status, runId } = await lockPanel(tx, caller, panelId);
      if (status !== "running") return null;
      const message = `Cancelled by ${caller.name}.`;
      await tx.panel.update({ where: { id: panelId }, data: { status: "failed", problem: message } });
      await closeAgentRuns(tx, { runId }, { status: "failed", cause: "cancelled", message });
      return null;
    }),
});

/** Asks everyone again, on today's budget. Only a panel that failed in whole or in part can be, so that nobody shops for a result. */
export const retryPanel = defineCommand({
  permission: "review",
  input,
  async run(caller, { panelId }): Promise<null> {
    await requireModel(caller.workspaceId);
    await db().$transaction(async (tx) => {
      const { status, report, runId, conversationId, sequence } = await lockPanel(tx, caller, panelId);
      if (status === "running") return;
      const earlier = panelReportSchema.nullable().parse(report);
      if (earlier && isWhole(earlier)) throw new AppError("conflict", "This panel has finished.");
      if (conversationId) {
        await lockIdleConversation(tx, caller, conversationId);
        const later = await tx.panel.count({ where: { conversationId, sequence: { gt: sequence } } });
        if (later > 0) throw new AppError("conflict", "The conversation has gone on since. Ask anew.");
      }
      const { workspace, settings } = await tx.run.findUniqueOrThrow({
        where: { id: runId },
        include: { workspace: true },
      });
      const data = {
        attempt: { increment: 1 },
        settings: { ...runSettingsSchema.parse(settings), ...allowanceOf(workspace) },
      };
      const { attempt } = await tx.run.update({ where: { id: runId }, data });
      // A braintrust's report holds what people overruled, so it stays until there is a new one to carry that into.
      await tx.panel.update({
        where: { id: panelId },
        data: { status: "running", problem: null, ...(earlier?.kind !== "braintrust" && { report: Prisma.DbNull }) },
      });
      await enqueuePanel(tx, workspace.id, panelId, attempt);
    });
    return null;
  },
});
