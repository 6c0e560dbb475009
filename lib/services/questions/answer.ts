import { announce } from "@/lib/db/announce";
import { db, type Transaction } from "@/lib/db/client";
import type { PullRequest } from "@/lib/db/generated/client";
import { storable } from "@/lib/db/storable";
import { postgresTranscriptStore } from "@/lib/db/store/transcript-store";
import { pullHost } from "@/lib/github/pull-host";
import { LEAD } from "@/lib/review/levels";
import { runSettingsSchema, type RunSettings } from "@/lib/review/run-settings";
import { redact } from "@/lib/secrets/redact";
import { agentModels } from "@/lib/services/agents/agent-models";
import { checkoutOfPass, checkoutOfPull } from "@/lib/services/checkouts";
import { gitHubFor } from "@/lib/services/connections/github-for";
import { runSettingsFor } from "@/lib/services/reviews/workspace-settings";
import { problemOf } from "@/lib/services/problem-of";
import { openSideRun } from "@/lib/services/side-run";
import { answerQuestion } from "@/lib/steps/answer-question";
import { backgroundInApp, backgroundOnGitHub } from "./background";

export const MAX_QUESTION = 4_000;

export type Answer = { answer: string } | { problem: string };

export interface NewQuestion {
  id: string;
  pullRequestId: string;
  /** A name or a GitHub login. */
  askedBy: string;
  question: string;
  findingId?: string | null;
}

export function questionSettings(workspaceId: string, pull: PullRequest): Promise<RunSettings> {
  return runSettingsFor(workspaceId, pull, { scope: "everything" });
}

/** Storing the same id again does nothing. */
export async function storeQuestion(
  tx: Transaction,
  workspaceId: string,
  settings: RunSettings,
  asked: NewQuestion & { onGitHub: boolean },
): Promise<void> {
  const { id, pullRequestId, askedBy, findingId, onGitHub } = asked;
  const text = storable(await redact(asked.question.slice(0, MAX_QUESTION)));
  const runId = `question-${id}`;
  await openSideRun(tx, runId, workspaceId, settings);
  await tx.question.createMany({
    data: { id, runId, pullRequestId, askedBy, findingId, onGitHub, text },
    skipDuplicates: true,
  });
}

/** Answers from the code and what was published. Calling it again with the same id gives the same answer. */
export async function answerOnGitHub(asked: NewQuestion): Promise<Answer> {
  const { repository, ...pull } = await db().pullRequest.findUniqueOrThrow({
    where: { id: asked.pullRequestId },
    include: { repository: true },
  });
  const settings = await questionSettings(repository.workspaceId, pull);
  await storeQuestion(db(), repository.workspaceId, settings, { ...asked, onGitHub: true });
  return answerStored(asked.id);
}

/** Safe to run again after a crash. */
export async function answerStored(id: string): Promise<Answer> {
  const question = await db().question.findUnique({
    where: { id },
    include: { run: true, pullRequest: { include: { repository: true, space: true } } },
  });
  if (!question) return { problem: "The repository was removed." };
  if (question.answer !== null) return { answer: question.answer };
  if (question.problem !== null) return { problem: question.problem };

  const { run, pullRequest, onGitHub } = question;
  const { workspaceId } = run;
  const settings = runSettingsSchema.parse(run.settings);
  const passId = onGitHub ? null : (pullRequest.space?.activePassId ?? null);
  let answer: Answer;
  try {
    const checkout = await (passId ? checkoutOfPass(passId) : checkoutOfPull(pullRequest.id));
    const { text, path } = await (onGitHub ? backgroundOnGitHub(question) : backgroundInApp(question, passId));
    const ref = { ...pullRequest.repository, number: pullRequest.number };
    const host = pullHost(
      () => gitHubFor(workspaceId),
      ref,
      checkout.commits.headSha,
      `${settings.title}\n${settings.description}`,
    );
    const model = await agentModels(workspaceId)(LEAD);
    const inquiry = {
      id: run.id,
      question: question.text,
      background: await redact(text),
      path,
      settings,
      checkout,
      host,
      model,
    };
    const outcome = await answerQuestion(
      inquiry,
      postgresTranscriptStore({ workspaceId, runId: run.id, attempt: run.attempt }),
      // Nobody cancels a question. The agent's own limits end it.
      new AbortController().signal,
    );
    answer = outcome.status === "finished" ? { answer: outcome.summary } : { problem: outcome.message };
  } catch (error) {
    answer = { problem: problemOf(error, "A question could not be answered", { question: id }) };
  }
  await db().question.updateMany({ where: { id }, data: storable(answer) });
  await announce(db(), workspaceId);
  return answer;
}
