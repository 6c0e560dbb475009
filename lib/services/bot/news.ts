import { db } from "@/lib/db/client";
import { enqueueWorkflow } from "@/lib/db/enqueue-workflow";
import type { Bot, BotEvent, Repository } from "@/lib/db/generated/client";
import { storable } from "@/lib/db/storable";
import type { Activity } from "@/lib/github/activity";
import { GitHubError } from "@/lib/github/github-error";
import { formatRepoRef } from "@/lib/github/references";
import type { News } from "@/lib/github/webhook-payload";
import { FIX_KEY_PREFIX, isSameLogin } from "@/lib/review/publish/markers";
import { UPKEEP_KEY_PREFIX } from "@/lib/services/publishing/load-earlier";
import { followRepository } from "@/lib/services/renames/follow-repository";
import { hasSameName, knownRepository } from "@/lib/services/repositories";
import { mayMention, REVIEW_LABEL } from "./mention";
import { isPlainReply, onlyAcknowledges, type Reply } from "./plain-reply";

export const EVENT_WORKFLOW = "bot_event";

/** Older requests are ignored, so that a server that was off for long does not answer them late. */
export const MAX_AGE_MS = 7 * 86_400_000;
const GIVE_UP_AFTER_MS = 6 * 3_600_000;

/** Stores it and hands it to the worker. False when `key` is known, so that it is handled once. */
export function storeNews(workspaceId: string, key: string, news: News): Promise<boolean> {
  return db().$transaction(async (tx) => {
    const [event] = await tx.botEvent.createManyAndReturn({
      data: { workspaceId, key, news: storable(news) },
      skipDuplicates: true,
      select: { id: true },
    });
    if (!event) return false;
    await enqueueWorkflow(tx, { name: EVENT_WORKFLOW, id: `event-${event.id}`, queue: "events", input: event.id });
    return true;
  });
}

/** Its key is GitHub's own id for it, which a webhook, its redelivery and a poll all share. */
export async function storeActivity(bot: Bot, repo: News["repo"], activity: Activity): Promise<boolean> {
  if (!concerns(bot, activity)) return false;
  if (isPlainReply(activity, bot.login ?? "") && !(await mayContestFinding(bot, activity))) return false;
  const key = `${activity.feed}:${activity.id}`;
  return storeNews(bot.workspaceId, key, { kind: "activity", repo, activity });
}

export function isReviewLabel(label: string): boolean {
  return label.toLowerCase() === REVIEW_LABEL;
}

/** GitHub's times have no fraction of a second. */
export function toSeconds(time: Date): Date {
  return new Date(time.getTime() - time.getMilliseconds());
}

function concerns({ onSince, login }: Bot, activity: Activity): boolean {
  if (!onSince || !login || activity.byBot || activity.author.endsWith("[bot]")) return false;
  const createdAt = new Date(activity.createdAt);
  if (createdAt < toSeconds(onSince) || Date.now() - createdAt.getTime() > MAX_AGE_MS) return false;
  if (activity.feed === "labels") return isReviewLabel(activity.label);
  return !isSameLogin(activity.author, login) && (mayMention(activity.body, login) || isPlainReply(activity, login));
}

/** Costs no request to GitHub. The repository is left to the handler, which can follow a rename. */
async function mayContestFinding({ workspaceId }: Bot, { body, number }: Reply): Promise<boolean> {
  if (onlyAcknowledges(body)) return false;
  const where = { passId: { not: null }, pullRequest: { number, repository: { workspaceId } } };
  return (await db().publication.count({ where })) > 0;
}

/**
 * Long after `MAX_AGE_MS`, so that nothing which is forgotten can be stored again. The notes that are our only record of a
 * fix's sending, or of a thread's state, last as long as their pull request.
 */
export async function forgetOldEvents(): Promise<void> {
  const old = { createdAt: { lt: new Date(Date.now() - 4 * MAX_AGE_MS) } };
  await db().botEvent.deleteMany({ where: old });
  const lasting = [FIX_KEY_PREFIX, UPKEEP_KEY_PREFIX].map((startsWith) => ({ id: { startsWith } }));
  await db().note.deleteMany({ where: { ...old, NOT: lasting } });
}

/** The repository under its present name, since the news may come before or after a rename. Null if the workspace lacks it. */
export async function repositoryOfNews(workspaceId: string, repo: News["repo"]): Promise<Repository | null> {
  const { hostId } = repo;
  const byId = hostId ? await db().repository.findFirst({ where: { workspaceId, hostId } }) : null;
  if (byId) return hasSameName(byId, repo) ? byId : followRepository(byId);
  const named = await knownRepository(workspaceId, formatRepoRef(repo));
  return hostId && named?.hostId ? null : named;
}

/** How long to wait before handling the event again; null when this failure is permanent, or has lasted too long. */
export function retryWaitFor({ createdAt }: BotEvent, error: unknown): number | null {
  const ageMs = Date.now() - createdAt.getTime();
  if (!(error instanceof GitHubError) || ageMs > GIVE_UP_AFTER_MS) return null;
  if (error.fault === "rate_limited") return error.retryAfterMs;
  const temporary = error.fault === "unreachable" || error.fault === "unclear";
  return temporary ? Math.min(Math.max(ageMs, 2_000), 300_000) : null;
}
