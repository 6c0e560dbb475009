import { z } from "zod";
import { db } from "@/lib/db/client";
import { defineQuery } from "@/lib/services/use-case";

const MAX_LISTED = 50;

export interface QuestionView {
  id: string;
  askedBy: string;
  onGitHub: boolean;
  text: string;
  /** Both are null while the agent works. */
  answer: string | null;
  problem: string | null;
  createdAt: string;
}

/** The latest questions about a pull request as a whole, or about one finding. Oldest first. */
export const listQuestions = defineQuery({
  permission: "read",
  input: z.object({ pullRequestId: z.string(), findingId: z.string().nullable().default(null) }),
  async run({ workspaceId }, { pullRequestId, findingId }): Promise<QuestionView[]> {
    const questions = await db().question.findMany({
      where: { pullRequestId, findingId, run: { workspaceId } },
      select: { id: true, askedBy: true, onGitHub: true, text: true, answer: true, problem: true, createdAt: true },
      orderBy: { createdAt: "desc" },
      take: MAX_LISTED,
    });
    return questions.reverse().map((question) => ({ ...question, createdAt: question.createdAt.toISOString() }));
  },
});
