import { z } from "zod";
import { db } from "@/lib/db/client";
import type { RunStatus } from "@/lib/review/run-status";
import { defineQuery } from "@/lib/services/use-case";
import { askedLinesOf, type AskedLines } from "./asked-lines";

const MAX_LISTED = 50;

export interface QuestionView {
  id: string;
  runId: string;
  status: RunStatus;
  askedBy: string;
  onGitHub: boolean;
  /** Set for a reply in the finding's thread that was weighed unasked. */
  replyUrl: string | null;
  text: string;
  /** Null unless it is about lines. */
  lines: AskedLines | null;
  answer: string | null;
  problem: string | null;
  createdAt: string;
}

/** The latest questions about a pull request as a whole, one finding, or the lines of one file. Oldest first. */
export const listQuestions = defineQuery({
  permission: "read",
  input: z.object({
    pullRequestId: z.string(),
    findingId: z.string().nullable().default(null),
    path: z.string().nullable().default(null),
  }),
  async run({ workspaceId }, { pullRequestId, findingId, path }): Promise<QuestionView[]> {
    const questions = await db().question.findMany({
      where: { pullRequestId, findingId, path, run: { workspaceId } },
      omit: { pullRequestId: true, findingId: true, path: true, stance: true, concededAs: true, kept: true },
      include: { run: { select: { status: true, problem: true, startedBy: true } } },
      orderBy: { createdAt: "desc" },
      take: MAX_LISTED,
    });
    return questions.reverse().map(({ run: { status, problem, startedBy }, createdAt, ...question }) => ({
      ...question,
      lines: askedLinesOf(question),
      status,
      problem,
      askedBy: startedBy,
      createdAt: createdAt.toISOString(),
    }));
  },
});
