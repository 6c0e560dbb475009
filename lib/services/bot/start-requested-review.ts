import { db } from "@/lib/db/client";
import type { Level } from "@/lib/review/levels";
import { startReview } from "@/lib/services/reviews/start-review";
import { runUseCase } from "@/lib/services/run-use-case";
import type { BotReply, BotRequest } from "./request";

const GATED = "Its findings are posted here only once a person publishes them.";

export async function startRequestedReview(request: BotRequest, level?: Level): Promise<BotReply> {
  const { event, caller, pullRequestId, reviewUrl } = request;
  const link = `[follow it in Control Center](<${reviewUrl}>)`;
  const started = { text: `I started a review: ${link}. ${GATED}`, outcome: "Started a review." };
  if (await startedBeforeCrash(request)) return started;

  await db().botEvent.updateMany({ where: { id: event.id, actedAt: null }, data: { actedAt: new Date() } });
  const { status } = await runUseCase(caller, startReview, { pullRequestId, level });
  if (status === "started") return started;
  return { text: `A review is already running: ${link}. ${GATED}`, outcome: "A review was already running." };
}

/** A request that is handled again starts no second pass, even if its first has ended. */
async function startedBeforeCrash({ event: { actedAt }, caller, pullRequestId }: BotRequest): Promise<boolean> {
  if (!actedAt) return false;
  const where = { space: { pullRequestId }, run: { actorId: caller.actorId }, createdAt: { gte: actedAt } };
  return (await db().pass.count({ where })) > 0;
}
