import { z } from "zod";
import { AppError } from "@/lib/app-error";
import { db, type Transaction } from "@/lib/db/client";
import type { PullRequest, Question } from "@/lib/db/generated/client";
import { storable } from "@/lib/db/storable";
import { redact } from "@/lib/secrets/redact";
import type { RunKind } from "@/lib/services/runs/kind";
import { requireModel } from "@/lib/services/runs/require-model";
import { runSettingsFor } from "@/lib/services/runs/settings";
import { startRun, type Starter } from "@/lib/services/runs/start";
import { defineCommand } from "@/lib/services/use-case";
import { readSelected, selectedLinesSchema, type AskedLines } from "./asked-lines";

const MAX_QUESTION = 4_000;

export const questionKind: RunKind = {
  name: "question",
  queue: "questions",
  permission: "review",

  async event(tx, { id: runId }, act) {
    const { id, findingId } = await findQuestion(tx, runId);
    return { type: `question.${act}`, subjectId: findingId ?? id };
  },

  async beforeRetry(tx, { id: runId }) {
    const { answer, onGitHub } = await findQuestion(tx, runId);
    if (answer !== null) throw new AppError("conflict", "This question has its answer.");
    if (onGitHub) throw new AppError("conflict", "The bot has replied to this question. Ask again on GitHub, or here.");
  },
};

export async function findQuestion(tx: Transaction, runId: string): Promise<Question> {
  const question = await tx.question.findUnique({ where: { runId } });
  if (!question) throw new AppError("not_found", "The question was removed.");
  return question;
}

export function runIdOfQuestion(id: string): string {
  return `question-${id}`;
}

/** Starting the same id again does nothing. One that was asked on GitHub is answered by the bot's own workflow. */
export async function startQuestion(
  asker: Starter,
  pull: PullRequest,
  asked: Pick<Question, "id" | "findingId" | "onGitHub" | "text"> & {
    path?: string;
    lines?: AskedLines;
    replyUrl?: string;
  },
): Promise<string> {
  const { id, findingId, onGitHub } = asked;
  const settings = await runSettingsFor(asker.workspaceId, pull, { scope: "everything" });
  const text = storable(await redact(asked.text.slice(0, MAX_QUESTION)));
  return db().$transaction((tx) =>
    startRun(tx, questionKind, asker, { id: runIdOfQuestion(id), settings, inline: onGitHub }, async (runId) => {
      await tx.question.createMany({ data: { ...asked, text, runId, pullRequestId: pull.id } });
      return { type: "question.asked", subjectId: findingId ?? id, data: onGitHub ? { login: asker.name } : {} };
    }),
  );
}

/** Asks about a pull request, one of its findings, or lines of its diff. The answer stays in the app. */
export const askQuestion = defineCommand({
  permission: "review",
  input: z.object({
    pullRequestId: z.string(),
    findingId: z.string().nullable().default(null),
    selected: selectedLinesSchema.optional(),
    question: z.string().trim().min(1, "Type a question.").max(MAX_QUESTION, "Keep a question under 4,000 characters."),
  }),
  subject: ({ pullRequestId }) => ({ pullRequestId }),
  async run(caller, { pullRequestId, findingId, selected, question }): Promise<{ questionId: string }> {
    const { workspaceId } = caller;
    const ofFinding = findingId === null ? {} : { space: { filings: { some: { id: findingId } } } };
    const pull = await db().pullRequest.findFirst({
      where: { id: pullRequestId, repository: { workspaceId }, ...ofFinding },
    });
    if (!pull) throw new AppError("not_found", "There is no such pull request or finding in this workspace.");
    await requireModel(workspaceId);

    const place = selected && { path: selected.path, lines: storable(await readSelected(caller, pull.id, selected)) };
    const id = crypto.randomUUID();
    await startQuestion(caller, pull, { ...place, id, findingId, text: question, onGitHub: false });
    return { questionId: id };
  },
});
