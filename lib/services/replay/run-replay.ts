import { clip } from "@/lib/agents/prompts/clip";
import { describeChange } from "@/lib/agents/prompts/describe-change";
import { untrusted } from "@/lib/agents/prompts/untrusted";
import { agentStarter, type AgentContext, type StartAgent } from "@/lib/agents/start-agent";
import { readTools } from "@/lib/agents/tools/read-tools";
import { announce } from "@/lib/db/announce";
import { db } from "@/lib/db/client";
import { closeAgentRuns, postgresTranscriptStore } from "@/lib/db/store/transcript-store";
import type { Checkout } from "@/lib/ports/checkout";
import type { ReplaySession } from "@/lib/ports/replay";
import { writeReview } from "@/lib/replay/evidence";
import { prove } from "@/lib/replay/prove";
import { reviewCase } from "@/lib/replay/review-case";
import { verifyFix } from "@/lib/replay/verify-fix";
import { byPath } from "@/lib/review/diff";
import type { Finding } from "@/lib/review/finding";
import { blocked } from "@/lib/review/replay/result";
import { runSettingsSchema } from "@/lib/review/run-settings";
import { agentModels } from "@/lib/services/agents/agent-models";
import { checkoutOfPass } from "@/lib/services/checkouts";
import { problemOf } from "@/lib/services/problem-of";
import { refreshPull } from "@/lib/services/pulls/refresh-pull";
import { findingIn } from "./finding-in";
import { checkoutOfNewestHead } from "./load-trace";
import { redactResult, sessionOf } from "./session";
import { settle, stale, type Settlement } from "./settle";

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
    ...{ store: postgresTranscriptStore({ workspaceId, runId, attempt: 1 }), node: purpose, signal },
    ...{ settings: runSettingsSchema.parse(replay.run.settings), modelFor: agentModels(workspaceId) },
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

async function verifyAtNewestHead(
  id: string,
  passId: string,
  finding: Finding,
  session: ReplaySession,
  context: AgentContext,
  start: StartAgent,
): Promise<Settlement> {
  const { pullRequestId } = await db().space.findFirstOrThrow({ where: { passes: { some: { id: passId } } } });
  const checkout = await checkoutOfNewestHead(pullRequestId);
  const { headSha } = checkout.commits;
  // Pinned, so that a conversation which is carried on after a crash is never about two commits.
  await db().replay.updateMany({ where: { id, headSha: null }, data: { headSha } });
  const filedIn = await db().pass.findFirstOrThrow({
    where: { placements: { some: { findingId: finding.id } } },
    orderBy: { number: "asc" },
    select: { id: true },
  });
  const touched = await touchedBetween(await checkoutOfPass(filedIn.id), checkout);
  const change = [
    describeChange({ ...context.settings, files: byPath(await checkout.changes()) }, []),
    `Since the finding was filed, the author has changed these files:\n${untrusted("paths", clip([...touched].join("\n"), 8_000))}`,
  ].join("\n\n");
  const reader = {
    start,
    settings: context.settings,
    change,
    touched,
    tools: readTools(checkout),
  };
  const verification = await verifyFix(finding, { session, checkout, signal: context.signal }, reader);

  const [pinned, now] = [await db().replay.findUniqueOrThrow({ where: { id } }), await refreshPull(pullRequestId)];
  return pinned.headSha === headSha ? verification : stale(now.headSha);
}

async function touchedBetween(earlier: Checkout, later: Checkout): Promise<Set<string>> {
  const paths = new Set([...(await earlier.changes()), ...(await later.changes())].map(({ path }) => path));
  for (const path of paths)
    if ((await earlier.contentId(path, "head")) === (await later.contentId(path, "head"))) paths.delete(path);
  return paths;
}
