import { z } from "zod";
import type { Transaction } from "@/lib/db/client";
import type { Prisma, Repository } from "@/lib/db/generated/client";
import { BUSY } from "@/lib/db/pass-status";
import { formatRepoRef } from "@/lib/github/references";
import type { RepoRef } from "@/lib/github/types";
import { UNDER_WAY } from "@/lib/review/run-status";
import { recordEvent } from "@/lib/services/events";
import { groupBy } from "@/lib/util/collections";
import { mergeSpaces } from "./merge-spaces";
import { formerNamesOf, renameInTriggers } from "./rename";

/** Locks the repositories and their spaces. False while work runs in any of them. */
export async function lockIfIdle(tx: Transaction, repositories: Repository[]): Promise<boolean> {
  const ids = repositories.map(({ id }) => id);
  await tx.$executeRaw`SELECT FROM "Repository" WHERE id = ANY(${ids}) ORDER BY id FOR NO KEY UPDATE`;
  await tx.$executeRaw`
    SELECT FROM "Space" s JOIN "PullRequest" p ON p.id = s."pullRequestId"
    WHERE p."repositoryId" = ANY(${ids}) ORDER BY s.id FOR UPDATE OF s`;
  const within = { repositoryId: { in: ids } };
  const running: Prisma.RunWhereInput = {
    status: { in: UNDER_WAY },
    OR: [within, { panel: within }, { replay: { case: within } }, { question: { pullRequest: within } }],
  };
  const busy = await tx.pass.count({ where: { ...BUSY, activeIn: { pullRequest: within } } });
  const sending = await tx.publication.count({ where: { status: "sending", pullRequest: within } });
  return busy + sending === 0 && (await tx.run.count({ where: running })) === 0;
}

/** Moves all that `twin` has into `kept`, and deletes it. Both are rows of the repository that is now called `present`. */
export async function mergeRepositories(
  tx: Transaction,
  kept: Repository,
  twin: Repository,
  present: RepoRef,
): Promise<Repository> {
  await mergeSharedPulls(tx, kept.id, twin.id);
  const move = { where: { repositoryId: twin.id }, data: { repositoryId: kept.id } };
  await tx.pullRequest.updateMany(move);
  await tx.conversation.updateMany(move);
  await tx.panel.updateMany(move);
  await tx.learnedRule.updateMany(move);
  await tx.run.updateMany(move);
  await tx.replayCase.updateMany(move);
  await moveFirings(tx, "repositoryId", twin.id, kept.id);
  await tx.event.updateMany({ where: { subjectId: twin.id }, data: { subjectId: kept.id } });
  await tx.repository.delete({ where: { id: twin.id } });

  const name = formatRepoRef(present);
  await renameInTriggers(tx, twin, name);
  const system = { workspaceId: kept.workspaceId, actorId: null };
  await recordEvent(tx, system, "repository.merged", kept.id, { from: formatRepoRef(kept), to: formatRepoRef(twin) });
  const switched = await tx.event.findFirst({
    where: { subjectId: kept.id, type: "sandbox.switched" },
    orderBy: { createdAt: "desc" },
  });
  const lastChoice = z.object({ on: z.boolean() }).safeParse(switched?.data).data?.on;
  return tx.repository.update({
    where: { id: kept.id },
    data: {
      formerNames: formerNamesOf([kept, twin], name),
      watched: kept.watched || twin.watched,
      sandbox: lastChoice ?? (kept.sandbox && twin.sandbox),
      setupCommand: kept.setupCommand ?? twin.setupCommand,
      testCommand: kept.testCommand ?? twin.testCommand,
      etag: null,
    },
  });
}

/** Of a pull request that both have, the row with the latest pass stays. */
async function mergeSharedPulls(tx: Transaction, ...repositoryIds: string[]): Promise<void> {
  const pulls = await tx.pullRequest.findMany({
    where: { repositoryId: { in: repositoryIds } },
    select: { id: true, number: true, space: { select: { id: true, activePass: { select: { createdAt: true } } } } },
    orderBy: { repository: { createdAt: "asc" } },
  });
  const reviewedAt = ({ space }: (typeof pulls)[number]): number =>
    space ? Number(space.activePass?.createdAt ?? 1) : 0;
  for (const pair of groupBy(pulls, ({ number }) => number).values()) {
    const [kept, twin] = pair.sort((a, b) => reviewedAt(b) - reviewedAt(a));
    if (!kept || !twin) continue;
    if (kept.space && twin.space) await mergeSpaces(tx, kept.space.id, twin.space.id);
    const move = { where: { pullRequestId: twin.id }, data: { pullRequestId: kept.id } };
    await tx.question.updateMany(move);
    await tx.fix.updateMany(move);
    await tx.note.updateMany(move);
    await tx.draftComment.updateMany(move);
    await tx.publication.updateMany(move);
    await tx.run.updateMany(move);
    await tx.panel.updateMany(move);
    await tx.commandRun.updateMany(move);
    await moveFirings(tx, "pullRequestId", twin.id, kept.id);
    await tx.event.updateMany({ where: { subjectId: twin.id }, data: { subjectId: kept.id } });
    await tx.pullRequest.delete({ where: { id: twin.id } });
  }
}

/** A firing's id ends in its target's. One that both targets are owed becomes one. */
async function moveFirings(
  tx: Transaction,
  column: "repositoryId" | "pullRequestId",
  from: string,
  to: string,
): Promise<void> {
  const firings = await tx.firing.findMany({ where: { [column]: from } });
  await tx.firing.deleteMany({ where: { [column]: from } });
  const data = firings.map((firing) => ({ ...firing, [column]: to, id: firing.id.replace(from, to) }));
  await tx.firing.createMany({ data, skipDuplicates: true });
}
