import { AppError } from "@/lib/app-error";
import { db } from "@/lib/db/client";
import type { ReplyStance } from "@/lib/db/generated/client";
import { storable } from "@/lib/db/storable";
import { postgresTranscriptStore } from "@/lib/db/store/transcript-store";
import { pullHost } from "@/lib/github/pull-host";
import { LEAD } from "@/lib/review/levels";
import { redact } from "@/lib/secrets/redact";
import { agentModels } from "@/lib/services/agents/agent-models";
import { checkoutOfPass, checkoutOfPull, openAt } from "@/lib/services/checkouts";
import { gitHubFor } from "@/lib/services/connections/github-for";
import { finishRun } from "@/lib/services/runs/end";
import type { Attempt } from "@/lib/services/runs/kind";
import { failRun, workOnRun } from "@/lib/services/runs/work";
import { answerQuestion } from "@/lib/steps/answer-question";
import { readWeighing } from "@/lib/steps/weigh-reply";
import { findQuestion, questionKind, runIdOfQuestion, startQuestion } from "./ask-question";
import { askedLinesOf } from "./asked-lines";
import { backgroundInApp, backgroundOnGitHub } from "./background";
import { storeWeighing } from "./store-weighing";

export async function answerStored({ scope, settings, signal }: Attempt): Promise<void> {
  const { workspaceId, runId, attempt } = scope;
  const question = await findQuestion(db(), runId);
  const { repository, space, ...pull } = await db().pullRequest.findUniqueOrThrow({
    where: { id: question.pullRequestId },
    include: { repository: true, space: true },
  });
  const { onGitHub } = question;
  const passId = onGitHub ? null : (space?.activePassId ?? null);
  const lines = askedLinesOf(question);
  const checkout = lines
    ? await openAt(repository, { headSha: lines.headSha, baseSha: lines.baseSha, mergeBaseSha: lines.mergeBaseSha })
    : await (passId ? checkoutOfPass(passId, signal) : checkoutOfPull(pull.id));
  const { text, path } = await (onGitHub ? backgroundOnGitHub(question) : backgroundInApp(question, passId));
  const host = pullHost(
    () => gitHubFor(workspaceId),
    { ...repository, number: pull.number },
    checkout.commits.headSha,
    `${settings.title}\n${settings.description}`,
  );
  const inquiry = {
    id: `${runId}-${attempt}`,
    question: question.text,
    isReply: question.replyUrl !== null,
    background: await redact(text),
    path,
    settings,
    checkout,
    host,
    model: await agentModels(workspaceId)(LEAD),
  };
  const outcome = await answerQuestion(inquiry, postgresTranscriptStore(scope), signal);
  if (outcome.status === "failed") throw new AppError("upstream", outcome.message);
  const weighing = inquiry.isReply ? await readWeighing(checkout, outcome.answer) : null;
  await finishRun(scope, async (tx) => {
    if (inquiry.isReply) await storeWeighing(tx, question, weighing);
    else await tx.question.updateMany({ where: { runId }, data: { answer: storable(outcome.summary) } });
    return null;
  });
}

const QUESTIONS = { question: { ...questionKind, work: answerStored } };

interface AskedOnGitHub {
  id: string;
  pullRequestId: string;
  /** A GitHub login. */
  askedBy: string;
  question: string;
  findingId?: string | null;
  /** Of a reply that is to be weighed. */
  replyUrl?: string;
}

/** Answers from the code and what was published. Calling it again with the same id gives the same answer. */
export async function answerOnGitHub(
  asked: AskedOnGitHub,
): Promise<{ answer: string; stance: ReplyStance | null } | { problem: string }> {
  const { id, pullRequestId, askedBy, question: text, findingId = null, replyUrl } = asked;
  const { repository, ...pull } = await db().pullRequest.findUniqueOrThrow({
    where: { id: pullRequestId },
    include: { repository: true },
  });
  const asker = { workspaceId: repository.workspaceId, actorId: null, name: askedBy };
  const runId = await startQuestion(asker, pull, { id, text, findingId, replyUrl, onGitHub: true });
  await workOnRun(QUESTIONS, { runId, attempt: 1 });

  const run = await db().run.findUnique({ where: { id: runId }, include: { question: true } });
  if (run?.question?.answer != null) return { answer: run.question.answer, stance: run.question.stance };
  // The reply is public, so it does not name who cancelled.
  if (run?.status === "cancelled") return { problem: "The question was cancelled in Control Center." };
  return { problem: run?.problem ?? "The repository was removed." };
}

/** For when the workflow that was answering it has been given up. */
export function failQuestionOnGitHub(id: string, problem: string): Promise<void> {
  return failRun(QUESTIONS, { runId: runIdOfQuestion(id), attempt: 1 }, problem);
}
