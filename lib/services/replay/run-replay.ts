import { agentStarter, type AgentContext } from "@/lib/agents/start-agent";
import { announce } from "@/lib/db/announce";
import { db } from "@/lib/db/client";
import { closeAgentRuns, postgresTranscriptStore } from "@/lib/db/store/transcript-store";
import { writeReview } from "@/lib/replay/evidence";
import { prove } from "@/lib/replay/prove";
import { reviewCase } from "@/lib/replay/review-case";
import { blocked } from "@/lib/review/replay/result";
import { runSettingsSchema } from "@/lib/review/run-settings";
import { agentModels } from "@/lib/services/agents/agent-models";
import { checkoutOfPass } from "@/lib/services/checkouts";
import { problemOf } from "@/lib/services/problem-of";
import { redactResult } from "./end-replay";
import { findingIn } from "./finding-in";
import { sessionOf } from "./session";
import { settle, type Settlement } from "./settle";
import { verifyAtNewestHead } from "./verify-at-newest-head";

export async function isReplayCurrent(id: string): Promise<boolean> {
  return (await db().replay.count({ where: { id, endedAt: null } })) > 0;
}

/** Runs a replay that someone asked for to its end. After a crash it carries on, and repeats no recorded model call. */
export async function runReplay(id: string, signal: AbortSignal): Promise<void> {
  const replay = await db().replay.findFirst({ where: { id, endedAt: null }, include: { run: true, case: true } });
  if (!replay) return;
  const {
    runId,
    passId,
    purpose,
    case: { workspaceId, findingId },
  } = replay;
  const session = await sessionOf(id);
  const context: AgentContext = {
    store: postgresTranscriptStore({ workspaceId, runId, attempt: 1 }),
    node: purpose,
    signal,
    settings: runSettingsSchema.parse(replay.run.settings),
    modelFor: agentModels(workspaceId),
  };

  async function work(): Promise<Settlement> {
    const start = await agentStarter(context);
    if (!passId || !findingId)
      return {
        result: await reviewCase({ ...context, session, start, today: context.settings, patch: null }, "on_request"),
      };
    const finding = await findingIn(db(), passId, findingId);
    if (purpose === "verify") return verifyAtNewestHead(id, passId, finding, session, context, start);
    return prove(
      finding,
      { session, signal, checkout: await checkoutOfPass(passId, signal) },
      start,
      await context.modelFor("qa"),
    );
  }

  const made = await work().catch((error: unknown): Settlement | null =>
    signal.aborted ? null : { result: blocked(problemOf(error, "A replay failed", { replay: id })) },
  );
  if (!made || signal.aborted) return;
  const settlement = {
    ...made,
    result: await redactResult(made.result),
    check: made.check && { ...made.check, result: await redactResult(made.check.result) },
  };
  await writeReview(session, settlement.result);
  await closeAgentRuns(db(), { runId }, { status: "failed", cause: "cancelled", message: "The replay ended." });
  await settle(replay, settlement);
  await announce(db(), workspaceId);
}
