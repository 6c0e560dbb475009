import { z } from "zod";
import { untrusted } from "@/lib/agents/prompts/untrusted";
import { db } from "@/lib/db/client";
import type { Panel } from "@/lib/db/generated/client";
import { transcriptSchema, type Transcript } from "@/lib/panels/transcripts/transcript";
import { messageSchema, type Message } from "@/lib/ports/model";
import { panelReportSchema, panelRequestSchema } from "@/lib/review/panels/panel";
import { braintrustMarkdown } from "@/lib/review/panels/panel-markdown";

/** The conversation as a model gets it, up to the turn of `panel`. */
export async function transcriptBefore({ conversationId, sequence }: Panel): Promise<Transcript> {
  const { opening, panels } = await db().conversation.findUniqueOrThrow({
    where: { id: conversationId ?? "" },
    include: { panels: { where: { sequence: { lt: sequence } }, orderBy: { sequence: "asc" } } },
  });
  const transcript = transcriptSchema.parse(opening);
  return { ...transcript, messages: [...transcript.messages, ...panels.flatMap(messagesOf)] };
}

/** What one turn adds. A person's message counts even when it got no answer. */
function messagesOf(panel: Panel): Message[] {
  const request = panelRequestSchema.parse(panel.request);
  const report = panelReportSchema.nullable().parse(panel.report);
  if (request.kind === "reply")
    return [{ role: "user", text: request.text }, ...z.array(messageSchema).parse(panel.messages)];
  if (report?.kind === "braintrust")
    return [{ role: "user", text: `The braintrust has reported.\n${untrusted("report", braintrustMarkdown(report))}` }];
  if (request.kind !== "advisor" || report?.kind !== "advisor") return [];
  return [{ role: "user", text: `I asked an outside advisor: ${request.text}\n${untrusted("advice", report.text)}` }];
}
