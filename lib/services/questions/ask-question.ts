import { z } from "zod";
import { AppError } from "@/lib/app-error";
import { db } from "@/lib/db/client";
import { enqueueWorkflow } from "@/lib/db/enqueue-workflow";
import { requireModel } from "@/lib/services/reviews/require-model";
import { defineCommand } from "@/lib/services/use-case";
import { MAX_QUESTION, questionSettings, storeQuestion } from "./answer";

export const QUESTION_WORKFLOW = "question";

/** Asks about a pull request or one of its findings. The answer stays in the app. */
export const askQuestion = defineCommand({
  permission: "review",
  input: z.object({
    pullRequestId: z.string(),
    findingId: z.string().nullable().default(null),
    question: z.string().trim().min(1, "Type a question.").max(MAX_QUESTION, "Keep a question under 4,000 characters."),
  }),
  async run({ workspaceId, name }, { pullRequestId, findingId, question }): Promise<{ questionId: string }> {
    const ofFinding = findingId === null ? {} : { space: { findings: { some: { id: findingId } } } };
    const pull = await db().pullRequest.findFirst({
      where: { id: pullRequestId, repository: { workspaceId }, ...ofFinding },
    });
    if (!pull) throw new AppError("not_found", "There is no such pull request or finding in this workspace.");
    await requireModel(workspaceId);

    const id = crypto.randomUUID();
    const settings = await questionSettings(workspaceId, pull);
    await db().$transaction(async (tx) => {
      await storeQuestion(tx, workspaceId, settings, {
        id,
        pullRequestId,
        findingId,
        question,
        askedBy: name,
        onGitHub: false,
      });
      await enqueueWorkflow(tx, {
        name: QUESTION_WORKFLOW,
        id: `question-${id}`,
        queue: "questions",
        workspaceId,
        input: id,
      });
    });
    return { questionId: id };
  },
});
