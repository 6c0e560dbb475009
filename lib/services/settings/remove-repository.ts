import { z } from "zod";
import { AppError } from "@/lib/app-error";
import { db, type Transaction } from "@/lib/db/client";
import { deleteRuns } from "@/lib/db/delete-runs";
import { BUSY } from "@/lib/db/pass-status";
import { cloneDir } from "@/lib/git/clone-dir";
import { removeClone } from "@/lib/git/unused-clones";
import { formatRepoRef } from "@/lib/github/references";
import { recordEvent } from "@/lib/services/events";
import { findRepository } from "@/lib/services/repositories";
import { defineCommand, defineQuery } from "@/lib/services/use-case";

/** The reviews of a few thousand pull requests take longer to delete than a transaction usually may. */
const PATIENTLY = { timeout: 10 * 60_000 };

export type RepositoryContents = Record<
  "pulls" | "reviews" | "findings" | "learnedRules" | "cases" | "conversations" | "juries" | "questions" | "runs",
  number
>;

/** How much of each kind removing it would delete. */
export const getRepositoryContents = defineQuery({
  permission: "admin",
  input: z.object({ repositoryId: z.string() }),
  async run(caller, { repositoryId }): Promise<RepositoryContents> {
    await findRepository(caller, repositoryId);
    const where = { repositoryId };
    const space = { pullRequest: where };
    return {
      pulls: await db().pullRequest.count({ where }),
      reviews: await db().pass.count({ where: { space } }),
      findings: await db().filing.count({ where: { space, mergedIntoId: null } }),
      learnedRules: await db().learnedRule.count({ where }),
      cases: await db().replayCase.count({ where: { OR: [where, { finding: { space } }] } }),
      conversations: await db().conversation.count({ where }),
      juries: await db().panel.count({ where: { conversationId: null, OR: [where, { pass: { space } }] } }),
      questions: await db().question.count({ where: space }),
      runs: await db().run.count({ where: { ...where, pass: null } }),
    };
  },
});

/** Deletes all that `getRepositoryContents` counts, with its traces and the clone. Nothing changes on GitHub. */
export const removeRepository = defineCommand({
  permission: "admin",
  setup: "repositories",
  input: z.object({ repositoryId: z.string() }),
  async run(caller, { repositoryId }): Promise<null> {
    const { workspaceId } = caller;
    const repository = await findRepository(caller, repositoryId);
    await db().$transaction(async (tx) => {
      await refuseWhileBusy(tx, repositoryId);
      const pullRequest = { repositoryId };
      await deleteRuns(tx, workspaceId, {
        OR: [
          { pass: { space: { pullRequest } } },
          { question: { pullRequest } },
          {
            panel: { OR: [{ repositoryId }, { conversation: { repositoryId } }, { pass: { space: { pullRequest } } }] },
          },
          { replay: { case: { repositoryId } } },
          { candidate: { case: { repositoryId } } },
          { arena: { candidate: { case: { repositoryId } } } },
          { repositoryId },
        ],
      });
      await tx.repository.deleteMany({ where: { id: repositoryId } });
      await recordEvent(tx, caller, "repository.removed", repositoryId, { repository: formatRepoRef(repository) });
    }, PATIENTLY);
    await removeClone(cloneDir(repositoryId));
    return null;
  },
});

async function refuseWhileBusy(tx: Transaction, repositoryId: string): Promise<void> {
  await tx.$executeRaw`
    SELECT FROM "Space" s JOIN "PullRequest" p ON p.id = s."pullRequestId"
    WHERE p."repositoryId" = ${repositoryId} ORDER BY s.id FOR UPDATE OF s`;
  const busy = await tx.pullRequest.findFirst({
    where: { repositoryId, OR: [{ space: { activePass: BUSY } }, { publications: { some: { status: "sending" } } }] },
  });
  if (!busy) return;
  throw new AppError(
    "conflict",
    `#${busy.number} is being reviewed or published. Cancel that or let it finish, then remove the repository.`,
  );
}
