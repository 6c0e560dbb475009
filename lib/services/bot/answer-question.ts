import { db } from "@/lib/db/client";
import { inertBlocks } from "@/lib/review/publish/inert";
import { paginate } from "@/lib/review/publish/paginate";
import { redact } from "@/lib/secrets/redact";
import { answerOnGitHub } from "@/lib/services/questions/answer";
import { lockWorkspace } from "@/lib/services/workspaces/lock-workspace";
import { couldNot, findingOfThread, type BotReply, type BotRequest } from "./request";

export const QUESTIONS_A_DAY = 20;
const SIGNATURE = "— Control Center AI, from the code and the published findings";

export async function answerQuestion(request: BotRequest, question: string): Promise<BotReply> {
  const { event, activity, pullRequestId } = request;
  if (!(await admit(request))) {
    return {
      key: `limit.${pullRequestId}.${today()}`,
      text: `I have taken ${QUESTIONS_A_DAY} questions on this pull request today, which is my limit. Ask again after midnight UTC, or [in Control Center](<${request.reviewUrl}>).`,
      outcome: `Not answered: over ${QUESTIONS_A_DAY} questions today.`,
    };
  }

  const findingId = (await findingOfThread(request)) ?? undefined;
  const result = await answerOnGitHub({ id: event.id, pullRequestId, askedBy: activity.author, question, findingId });
  if ("problem" in result) return couldNot("answer", result.problem);
  return { text: await signedAnswer(result.answer), outcome: "Answered." };
}

/** @param closing blocks of our own */
export async function signedAnswer(answer: string, ...closing: string[]): Promise<string> {
  const pages = paginate([{ passages: [{ blocks: inertBlocks(await redact(answer)) }] }]);
  const cut = pages.length > 1 ? ["_The rest is too long for a comment._"] : [];
  return [pages[0]?.text, ...cut, ...closing, SIGNATURE].join("\n\n");
}

function today(): string {
  return new Date().toISOString().slice(0, 10);
}

/** Counts the question against the day's limit, once. */
export function admit({ event, pullRequestId }: Pick<BotRequest, "event" | "pullRequestId">): Promise<boolean> {
  const questionSlot = `${pullRequestId} ${today()}`;
  return db().$transaction(async (tx) => {
    if (event.questionSlot !== null) return true;
    await lockWorkspace(tx, event.workspaceId);
    if ((await tx.botEvent.count({ where: { questionSlot } })) >= QUESTIONS_A_DAY) return false;
    await tx.botEvent.update({ where: { id: event.id }, data: { questionSlot } });
    return true;
  });
}
