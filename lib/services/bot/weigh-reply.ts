import { db } from "@/lib/db/client";
import type { Bot, BotEvent } from "@/lib/db/generated/client";
import type { News } from "@/lib/github/webhook-payload";
import { writeMarker } from "@/lib/review/publish/markers";
import { planNote } from "@/lib/services/publishing/notes";
import { storePull } from "@/lib/services/pulls/store-pull";
import { answerOnGitHub } from "@/lib/services/questions/answer";
import { isWeighed } from "@/lib/services/questions/store-weighing";
import { QUESTIONS_A_DAY, admit, signedAnswer } from "./answer-question";
import { gitHubOfBot } from "./github-of-bot";
import { repositoryOfNews } from "./news";
import type { Reply } from "./plain-reply";
import { findingOfThread } from "./request";

const STANCES = {
  holds: {
    closing: "**I hold to this finding.** I will say no more here unless you mention me.",
    outcome: "Held to a finding.",
  },
  concedes: {
    closing: "**I concede this finding.** It stands until a person settles it in Control Center.",
    outcome: "Conceded a finding.",
  },
};

/**
 * Weighs a reply in the thread of an open finding, and plans the one answer. Nobody has asked for it, so a limit or a
 * failure is not posted.
 *
 * @returns the outcome, for the list in Settings; null for a reply that is none of the bot's business
 */
export async function weighReply(
  bot: Bot,
  event: BotEvent,
  repo: News["repo"],
  activity: Reply,
): Promise<string | null> {
  const repository = await repositoryOfNews(bot.workspaceId, repo);
  if (!bot.onSince || !bot.login || !repository) return null;
  const gitHub = await gitHubOfBot(bot);
  const pull = { owner: repository.owner, name: repository.name, number: activity.number };
  const info = await gitHub.getPull(pull);
  if (info.state !== "open") return null;
  const { id: pullRequestId } = await storePull(repository.id, info);
  const findingId = await findingOfThread({ activity, gitHub, pull, pullRequestId });
  if (findingId === null) return null;

  // After a crash, the stance that is stored may be this reply's own.
  if (event.questionSlot === null) {
    const isOpen = (await db().filing.count({ where: { id: findingId, state: "open" } })) > 0;
    if (!isOpen || (await isWeighed(db(), { pullRequestId, findingId }))) return null;
    if (!(await gitHub.mayWrite(pull, activity.author))) return "Ignored: no write permission on the repository.";
    if (!(await admit({ event, pullRequestId }))) return `Not weighed: over ${QUESTIONS_A_DAY} questions today.`;
  }

  const { author: askedBy, body: question, url: replyUrl, threadId: commentId } = activity;
  const result = await answerOnGitHub({ id: event.id, pullRequestId, findingId, askedBy, question, replyUrl });
  if ("problem" in result) return `Could not weigh a reply. ${result.problem}`;
  if (result.stance === null) return "A reply needed no answer.";

  const { closing, outcome } = STANCES[result.stance];
  const key = `weighed.${findingId}`;
  const body = `${await signedAnswer(result.answer, closing)}\n\n${writeMarker(key)}`;
  const note = { pullRequestId, sender: bot.login };
  await db().$transaction((tx) => planNote(tx, note, { kind: "reply", key, body, thread: { commentId } }));
  return outcome;
}
