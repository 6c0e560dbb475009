import { agentStarter, type AgentContext } from "@/lib/agents/start-agent";
import { db } from "@/lib/db/client";
import { postgresTranscriptStore } from "@/lib/db/store/transcript-store";
import { writeReview } from "@/lib/replay/evidence";
import { prove } from "@/lib/replay/prove";
import { reviewCase } from "@/lib/replay/review-case";
import { blocked } from "@/lib/review/replay/result";
import { agentModels } from "@/lib/services/agents/agent-models";
import { checkoutOfPass } from "@/lib/services/checkouts";
import { problemOf } from "@/lib/services/problem-of";
import { finishRun } from "@/lib/services/runs/end";
import type { Attempt } from "@/lib/services/runs/kind";
import { redactResult } from "./end-replay";
import { findingIn } from "./finding-in";
import { replayOfRun } from "./open-replay";
import { sessionOf } from "./session";
import { settle, type Settlement } from "./settle";
import { verifyAtNewestHead } from "./verify-at-newest-head";

export async function runReplay({ scope, settings, signal }: Attempt): Promise<void> {
  const replay = await replayOfRun(db(), scope.runId);
  const { id, passId, purpose } = replay;
  const { findingId } = replay.case;
  const session = await sessionOf(scope);
  const context: AgentContext = {
    store: postgresTranscriptStore(scope),
    node: purpose,
    signal,
    settings,
    modelFor: agentModels(scope.workspaceId),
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
  await finishRun(scope, (tx) => settle(tx, replay, settlement));
}
