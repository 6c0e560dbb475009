import { z } from "zod";
import { AppError } from "@/lib/app-error";
import { db } from "@/lib/db/client";
import { ADOPTIONS, braintrustReportSchema } from "@/lib/review/panels/braintrust";
import { recordEvent } from "@/lib/services/events";
import { defineCommand } from "@/lib/services/use-case";
import { lockPanel } from "./locks";

/** The lead is told from its next reply on. Choosing what the synthesis chose takes the overruling back. */
export const overruleItem = defineCommand({
  permission: "triage",
  input: z.object({ panelId: z.string(), item: z.string(), decision: z.enum(ADOPTIONS) }),
  run: (caller, { panelId, item: id, decision }): Promise<null> =>
    db().$transaction(async (tx) => {
      const report = braintrustReportSchema.safeParse((await lockPanel(tx, caller, panelId)).report).data;
      const item = report?.items.find((each) => each.id === id);
      if (!report || !item) throw new AppError("not_found", "This report has no such item.");
      item.overruled = decision === item.decision ? null : { decision, by: caller.name };
      await tx.panel.update({ where: { id: panelId }, data: { report } });
      await recordEvent(tx, caller, "panel.overruled", panelId, { title: item.title, outcome: decision });
      return null;
    }),
});
