import { agentStarter } from "@/lib/agents/start-agent";
import { AppError } from "@/lib/app-error";
import { announce } from "@/lib/db/announce";
import { db } from "@/lib/db/client";
import type { Panel, Prisma } from "@/lib/db/generated/client";
import { storable } from "@/lib/db/storable";
import { closeAgentRuns, postgresTranscriptStore } from "@/lib/db/store/transcript-store";
import { loadTranscript } from "@/lib/db/traces";
import { askAdvisor } from "@/lib/panels/advisor";
import { conveneBraintrust, type BraintrustContext } from "@/lib/panels/braintrust";
import { conveneJury } from "@/lib/panels/jury";
import { replyTo } from "@/lib/panels/reply";
import type { Message } from "@/lib/ports/model";
import { LEAD } from "@/lib/review/levels";
import { braintrustReportSchema, withOverrulings } from "@/lib/review/panels/braintrust";
import { panelRequestSchema, type PanelReport } from "@/lib/review/panels/panel";
import { runSettingsSchema } from "@/lib/review/run-settings";
import { agentModels, chosenModel } from "@/lib/services/agents/agent-models";
import { checkoutOfPass } from "@/lib/services/checkouts";
import { problemOf } from "@/lib/services/problem-of";
import { lockPanelIfThere } from "./locks";
import { checkoutOfSource } from "./plan-files";
import { recordJuryVerdict } from "./record-jury-verdict";
import { transcriptBefore } from "./transcript-of";

/** Runs one attempt at a panel to its end. After a crash it carries on, and repeats no recorded model call. */
export async function runPanel(
  { panelId, attempt }: { panelId: string; attempt: number },
  signal: AbortSignal,
): Promise<void> {
  const current = { id: panelId, status: "running", run: { attempt } } as const;
  const panel = await db().panel.findFirst({ where: current, include: { run: true } });
  if (!panel) return;
  const { workspaceId, id: runId } = panel.run;

  let end: Prisma.PanelUpdateManyMutationInput;
  let report: PanelReport | null = null;
  try {
    const answered = await answer(
      panel,
      {
        store: postgresTranscriptStore({ workspaceId, runId, attempt }),
        node: panel.kind,
        settings: runSettingsSchema.parse(panel.run.settings),
        checkout: await (panel.passId ? checkoutOfPass(panel.passId, signal) : checkoutOfSource(panel)),
        modelFor: agentModels(workspaceId),
        modelOf: (choice) => chosenModel(workspaceId, choice),
        signal,
      },
      workspaceId,
    );
    report = answered.report;
    end = { status: "finished", ...answered };
  } catch (error) {
    if (signal.aborted) return;
    end = { status: "failed", problem: problemOf(error, "A panel failed", { panelId }) };
  }
  const { count } = await db().$transaction(async (tx) => {
    // Locked, since the earlier report can be overruled for as long as it is shown.
    const earlier = braintrustReportSchema.safeParse((await lockPanelIfThere(tx, workspaceId, panelId))?.report).data;
    const carried = earlier && report?.kind === "braintrust" ? { report: withOverrulings(report, earlier) } : {};
    return tx.panel.updateMany({ where: current, data: storable({ ...end, ...carried }) });
  });
  if (count === 0) return;
  await closeAgentRuns(db(), { runId }, { status: "failed", cause: "cancelled", message: "The panel ended." });
  if (report?.kind === "jury") await recordJuryVerdict(workspaceId, panelId, panel.repositoryId, report);
  await announce(db(), workspaceId);
}

async function answer(
  panel: Panel,
  context: BraintrustContext,
  workspaceId: string,
): Promise<{ report: PanelReport; messages?: Message[] }> {
  const request = panelRequestSchema.parse(panel.request);
  if (request.kind === "jury") return { report: await conveneJury(request.subject, context) };
  const transcript = await transcriptBefore(panel);
  if (request.kind === "braintrust") return { report: await conveneBraintrust(transcript, request.options, context) };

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
