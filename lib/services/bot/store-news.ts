import { db } from "@/lib/db/client";
import { enqueueWorkflow } from "@/lib/db/enqueue-workflow";
import type { Bot } from "@/lib/db/generated/client";
import { storable } from "@/lib/db/storable";
import type { Activity } from "@/lib/github/activity";
import type { News } from "@/lib/github/webhook-payload";
import { isSameLogin } from "@/lib/review/publish/markers";
import { mayMention, REVIEW_LABEL } from "./mention";

export const EVENT_WORKFLOW = "bot_event";

/** A laptop that wakes after a holiday does not answer what nobody waits for any more. */
export const MAX_AGE_MS = 7 * 86_400_000;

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
  return !isSameLogin(activity.author, login) && mayMention(activity.body, login);
}
