import { z } from "zod";
import { braintrustReportSchema } from "./braintrust";
import { juryReportSchema } from "./jury";
import { jurySubjectSchema } from "./jury-subject";
import { braintrustOptionsSchema } from "./lenses";

/** What a panel was asked. The lead's reply and an advisor's opinion are panels of one. Stored, so added fields need defaults. */
export const panelRequestSchema = z.discriminatedUnion("kind", [
  z.object({ kind: z.literal("jury"), subject: jurySubjectSchema }),
  z.object({ kind: z.literal("braintrust"), options: braintrustOptionsSchema }),
  z.object({
    kind: z.literal("advisor"),
    text: z.string(),
    endpoint: z.string().nullable(),
    model: z.string().nullable(),
  }),
  z.object({ kind: z.literal("reply"), text: z.string() }),
]);
export type PanelRequest = z.infer<typeof panelRequestSchema>;

export const panelReportSchema = z.discriminatedUnion("kind", [
  juryReportSchema,
  braintrustReportSchema,
  z.object({ kind: z.enum(["advisor", "reply"]), text: z.string() }),
]);
export type PanelReport = z.infer<typeof panelReportSchema>;

/** Whether everyone who was asked gave an answer. */
export function isWhole(report: PanelReport): boolean {
  if (report.kind === "jury") return report.votes.every(({ vote }) => vote !== null);
  return report.kind !== "braintrust" || !report.incomplete;
}
