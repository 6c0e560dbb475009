import { announce } from "@/lib/db/announce";
import { db } from "@/lib/db/client";
import type { Bot, BotEvent } from "@/lib/db/generated/client";
import { storable } from "@/lib/db/storable";
import { newsSchema, type News } from "@/lib/github/webhook-payload";
import { gitHubFor } from "@/lib/services/connections/github-for";
import { problemOf } from "@/lib/services/problem-of";
import { storePull } from "@/lib/services/pulls/store-pull";
import { handleActivity } from "./handle-activity";
import { gitHubOfBot } from "./github-of-bot";
import { isReviewLabel, repositoryOfNews, retryWaitFor, storeActivity } from "./news";
import { isPlainReply } from "./plain-reply";
import { weighReply } from "./weigh-reply";

const LABEL_LAG_MS = 60_000;
const LABEL_LOOK_GAP_MS = 3_000;

/**
 * The one handler of what arrived by webhook or by polling. It is safe to call again after a crash at any point.
 *
 * @returns how long to wait before the next call; null once it is handled
 */
export async function handleEvent(id: string): Promise<number | null> {
  const event = await db().botEvent.findFirst({ where: { id, handledAt: null }, include: { bot: true } });
  if (!event) return null;
  const news = newsSchema.parse(event.news);
  let outcome: string | null = null;
  try {
    if (news.kind === "activity") outcome = await respond(event.bot, event, news);
    else await reread(event.bot, news);
    if (await awaitsLabelEvent(event.bot, event, news)) return LABEL_LOOK_GAP_MS;
  } catch (error) {
    const waitMs = retryWaitFor(event, error);
    if (waitMs !== null) return waitMs;
    outcome = `Failed: ${problemOf(error, "An event failed", { event: id })}`;
  }
  await db().botEvent.updateMany({ where: { id }, data: { handledAt: new Date(), outcome: storable(outcome) } });
  if (outcome !== null) await announce(db(), event.workspaceId);
  return null;
}

function respond(bot: Bot, event: BotEvent, news: Extract<News, { kind: "activity" }>): Promise<string | null> {
  const { repo, activity } = news;
  return isPlainReply(activity, bot.login ?? "")
    ? weighReply(bot, event, repo, activity)
    : handleActivity(bot, event, news);
}

/** Asks GitHub how things are now, since the payload may have been overtaken. */
async function reread({ workspaceId }: Bot, { repo, number }: Exclude<News, { kind: "activity" }>): Promise<void> {
  const repository = await repositoryOfNews(workspaceId, repo);
  if (!repository) return;
  const pull = await db().pullRequest.findFirst({
    where: { repositoryId: repository.id, number },
    select: { id: true },
  });
  if (pull || repository.watched) {
    await storePull(repository.id, await (await gitHubFor(workspaceId)).getPull({ ...repository, number }));
  }
}

/** A webhook gives no id for a labelling. The feed's entry does, and storing that keeps a poll from acting on it too. */
async function awaitsLabelEvent(bot: Bot, event: BotEvent, news: News): Promise<boolean> {
  if (news.kind !== "pull" || !news.labeled || !isReviewLabel(news.labeled.label) || !bot.onSince) return false;
  const at = Date.parse(news.labeled.at);
  const position = { etag: null, since: new Date(at - LABEL_LAG_MS) };
  const read = await (await gitHubOfBot(bot)).listActivity(news.repo, "labels", position);
  let listed = false;
  for (const activity of read?.activities.filter(({ number }) => number === news.number) ?? []) {
    const isThisOne =
      activity.feed === "labels" && isReviewLabel(activity.label) && Date.parse(activity.createdAt) >= at;
    if ((await storeActivity(bot, news.repo, activity)) || isThisOne) listed = true;
  }
  return !listed && Date.now() - event.createdAt.getTime() < LABEL_LAG_MS;
}
