import { z } from "zod";
import { db } from "@/lib/db/client";
import type { RunStatus } from "@/lib/review/run-status";
import { defineQuery } from "@/lib/services/use-case";

const MAX_LISTED = 50;

export interface QuestionView {
  id: string;
  runId: string;
  status: RunStatus;
  askedBy: string;
  onGitHub: boolean;
  text: string;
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
      omit: { pullRequestId: true, findingId: true },
      include: { run: { select: { status: true, problem: true, startedBy: true } } },
      orderBy: { createdAt: "desc" },
      take: MAX_LISTED,
    });
    return questions.reverse().map(({ run: { status, problem, startedBy }, createdAt, ...question }) => ({
      ...question,
      status,
      problem,
      askedBy: startedBy,
      createdAt: createdAt.toISOString(),
    }));
  },
});
