import { AppError } from "@/lib/app-error";
import { Prisma } from "@/lib/db/generated/client";
import { isWhole, panelReportSchema } from "@/lib/review/panels/panel";
import type { RunKind } from "@/lib/services/runs/kind";
import { lockIdleConversation, noSuchPanel } from "./locks";

export const panelKind: RunKind = {
  name: "panel",
  queue: "questions",
  permission: "review",

  async event(tx, { id: runId }, act) {
    const select = { id: true, kind: true, title: true, passId: true };
    const { id, ...data } = await tx.panel.findUniqueOrThrow({ where: { runId }, select });
    return { type: `panel.${act}`, subjectId: id, data };
  },

  /** Everyone is asked again. Only a panel that failed in whole or in part can be, so that nobody shops for a result. */
  async beforeRetry(tx, { id: runId }, { caller }) {
    const panel = await tx.panel.findUnique({ where: { runId } });
    if (!panel) throw noSuchPanel();
    const { conversationId, sequence } = panel;
    const earlier = panelReportSchema.nullable().parse(panel.report);
    if (earlier && isWhole(earlier)) throw new AppError("conflict", "This panel has finished.");
    if (conversationId) {
      await lockIdleConversation(tx, caller, conversationId);
      const later = await tx.panel.count({ where: { conversationId, sequence: { gt: sequence } } });
      if (later > 0) throw new AppError("conflict", "The conversation has gone on since. Ask anew.");
    }
    // A braintrust's report holds what people overruled, so it stays until there is a new one to carry that into.
    if (earlier?.kind !== "braintrust") await tx.panel.update({ where: { runId }, data: { report: Prisma.DbNull } });
  },
};
