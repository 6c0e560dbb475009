import { db } from "@/lib/db/client";
import type { Bot, BotEvent, Repository } from "@/lib/db/generated/client";
import type { GitHub } from "@/lib/github/github";
import type { RepoRef } from "@/lib/github/types";
import type { News } from "@/lib/github/webhook-payload";
import { acknowledge, type NoteWrite } from "@/lib/outbound/github-writes";
import { inertLine } from "@/lib/review/publish/inert";
import { isSameLogin, writeMarker } from "@/lib/review/publish/markers";
import { problemOf } from "@/lib/services/problem-of";
import { planNote } from "@/lib/services/publishing/notes";
import { reviewUrlOf } from "@/lib/services/pulls/review-url";
import { storePull } from "@/lib/services/pulls/store-pull";
import { keepRepository } from "@/lib/services/renames/follow-repository";
import { answerQuestion } from "./answer-question";
import { dismissFromThread } from "./dismiss-from-thread";
import { repositoryOfNews, retryWaitFor } from "./news";
import { isTooDense, readWish, type Wish } from "./mention";
import { gitHubOfBot } from "./github-of-bot";
import { couldNot, requesterOf, type BotReply, type BotRequest } from "./request";
import { startRequestedFix } from "./start-requested-fix";
import { startRequestedReview } from "./start-requested-review";

const ATTEMPTS = { review: "start a review", dismiss: "dismiss this finding", fix: "start a fix", question: "answer" };

/** Does what a comment or a label asks, and plans the one reply unless a fix must end first. Gives the outcome, for the list in Settings. */
export async function handleActivity(
  bot: Bot,
  event: BotEvent,
  { repo, activity }: Extract<News, { kind: "activity" }>,
): Promise<string> {
  const { workspaceId, login: botLogin } = bot;
  if (!bot.onSince || !botLogin) return "Ignored: the bot was switched off.";
  const known = await repositoryOfNews(workspaceId, repo);
  // Anyone may install a public App, and has write permission on their own repositories.
  if (!known && !isSameLogin(repo.owner, bot.appOwner ?? ""))
    return "Ignored: the repository is not in this workspace.";
  const gitHub = await gitHubOfBot(bot);
  if (!(await gitHub.mayWrite(known ?? repo, activity.author)))
    return "Ignored: no write permission on the repository.";
  const wish: Wish | null = activity.feed === "labels" ? { kind: "review" } : readWish(activity.body, botLogin);
  if (!wish) {
    return activity.feed !== "labels" && isTooDense(activity.body)
      ? "Ignored: the comment is too dense to read beyond its first line."
      : "Ignored: no mention outside code and quotes.";
  }

  const repository = known ?? (await addRepository(workspaceId, gitHub, repo));
  const pull = { owner: repository.owner, name: repository.name, number: activity.number };
  const { id: pullRequestId } = await storePull(repository.id, await gitHub.getPull(pull));
  const { slug } = await db().workspace.findUniqueOrThrow({ where: { id: workspaceId } });
  const caller = await requesterOf(workspaceId, activity.author);
  const request = {
    event,
    activity,
    caller,
    gitHub,
    pull,
    pullRequestId,
    botLogin,
    reviewUrl: reviewUrlOf(slug, { ...pull, repo: pull.name }),
  };

  await acknowledge(request, activity);
  const reply = await grant(request, wish).catch((error: unknown) => {
    if (retryWaitFor(event, error) !== null) throw error;
    return couldNot(ATTEMPTS[wish.kind], problemOf(error, "A request to the bot failed", { event: event.id }));
  });
  if (reply.text === "") return reply.outcome;
  await db().$transaction((tx) => planNote(tx, { pullRequestId, sender: botLogin }, replyWrite(request, reply)));
  return reply.outcome;
}

async function addRepository(workspaceId: string, gitHub: GitHub, repo: RepoRef): Promise<Repository> {
  return keepRepository(workspaceId, await gitHub.getRepository(repo));
}

function grant(request: BotRequest, wish: Wish): Promise<BotReply> {
  if (wish.kind === "fix") return startRequestedFix(request);
  if (wish.kind === "review") return startRequestedReview(request, wish.level);
  return wish.kind === "dismiss" ? dismissFromThread(request, wish.reason) : answerQuestion(request, wish.question);
}

export function replyWrite(
  { event, activity }: Pick<BotRequest, "event" | "activity">,
  { text, key = `event.${event.id}` }: BotReply,
): NoteWrite {
  const body = `${text}\n\n${writeMarker(key)}`;
  if (activity.feed === "inlineComments") return { kind: "reply", key, body, thread: { commentId: activity.threadId } };
  // The conversation has no threads, so a reply there says what it answers.
  return { kind: "comment", key, body: `> [Asked by ${inertLine(activity.author)}](<${activity.url}>)\n\n${body}` };
}
