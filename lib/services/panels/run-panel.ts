import { agentStarter } from "@/lib/agents/start-agent";
import { AppError } from "@/lib/app-error";
import { db } from "@/lib/db/client";
import type { Panel } from "@/lib/db/generated/client";
import { storable } from "@/lib/db/storable";
import { postgresTranscriptStore } from "@/lib/db/store/transcript-store";
import { loadTranscript } from "@/lib/db/traces";
import { askAdvisor } from "@/lib/panels/advisor";
import { runBraintrust, type BraintrustContext } from "@/lib/panels/braintrust";
import { runJury } from "@/lib/panels/jury";
import { replyTo } from "@/lib/panels/reply";
import type { Message } from "@/lib/ports/model";
import { LEAD } from "@/lib/review/levels";
import { braintrustReportSchema, withOverrulings } from "@/lib/review/panels/braintrust";
import { panelRequestSchema, type PanelReport } from "@/lib/review/panels/panel";
import { agentModels, chosenModel } from "@/lib/services/agents/agent-models";
import { checkoutOfPass } from "@/lib/services/checkouts";
import { finishRun } from "@/lib/services/runs/end";
import type { Attempt } from "@/lib/services/runs/kind";
import { lockPanelIfThere, noSuchPanel } from "./locks";
import { checkoutOfSource } from "./plan-files";
import { recordJuryVerdict } from "./record-jury-verdict";
import { transcriptBefore } from "./transcript-of";

export async function runPanel({ scope, settings, signal }: Attempt): Promise<void> {
  const { workspaceId, runId } = scope;
  const panel = await db().panel.findUnique({ where: { runId } });
  if (!panel) throw noSuchPanel();
  const context: BraintrustContext = {
    store: postgresTranscriptStore(scope),
    node: panel.kind,
    settings,
    checkout: await (panel.passId ? checkoutOfPass(panel.passId, signal) : checkoutOfSource(panel)),
    modelFor: agentModels(workspaceId),
    modelOf: (choice) => chosenModel(workspaceId, choice),
    signal,
  };
  const { report, messages } = await answer(panel, context, workspaceId);

  const stored = await finishRun(scope, async (tx) => {
    // Locked, since the earlier report can be overruled for as long as it is shown.
    const earlier = braintrustReportSchema.safeParse((await lockPanelIfThere(tx, workspaceId, panel.id))?.report).data;
    const carried = earlier && report.kind === "braintrust" ? withOverrulings(report, earlier) : report;
    await tx.panel.updateMany({ where: { runId }, data: storable({ report: carried, messages }) });
    return null;
  });
  if (stored && report.kind === "jury") await recordJuryVerdict(workspaceId, panel.id, panel.repositoryId, report);
}

async function answer(
  panel: Panel,
  context: BraintrustContext,
  workspaceId: string,
): Promise<{ report: PanelReport; messages?: Message[] }> {
  const request = panelRequestSchema.parse(panel.request);
  if (request.kind === "jury") return { report: await runJury(request.subject, context) };
  const transcript = await transcriptBefore(panel);
  if (request.kind === "braintrust") return { report: await runBraintrust(transcript, request.options, context) };

  if (request.kind === "advisor") {
    const on = await (request.endpoint || request.model ? context.modelOf(request) : context.modelFor(LEAD));
    const inquiry = { messages: transcript.messages, question: request.text, on };
    const { answer, failure } = await askAdvisor(inquiry, await agentStarter(context), context);
    if (answer === null) throw new AppError("upstream", failure);
    return { report: { kind: "advisor", text: answer.advice } };
  }

  const messages: Message[] = [...transcript.messages, { role: "user", text: request.text }];
  const text = await replyTo(messages, context);
  // With what it looked up, so that a fork inherits what the lead knew.
  const agentRun = (await context.store.agentRuns()).findLast(({ attempt }) => attempt === context.store.attempt);
  return {
    report: { kind: "reply", text },
    messages: (await loadTranscript(workspaceId, agentRun?.id ?? "")).slice(messages.length),
  };
}
