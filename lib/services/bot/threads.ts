import { z } from "zod";
import { announce } from "@/lib/db/announce";
import { db } from "@/lib/db/client";
import { historyOf } from "@/lib/review/publish/history";
import { findingIdOf } from "@/lib/review/publish/markers";
import { writeSchema } from "@/lib/review/publish/write";
import { gitHubFor } from "@/lib/services/connections/github-for";
import { findPull, pullAddressSchema } from "@/lib/services/pulls/find-pull";
import { defineQuery } from "@/lib/services/use-case";
import type { PostedComment } from "@/lib/github/types";
import type { BotRequest } from "./request";

export const DISMISSED_ON_GITHUB = "finding.dismissed_on_github";

/** What became of a finding on GitHub. */
export interface OnGitHub {
  findingId: string;
  thread: { url: string; resolved: boolean } | null;
  dismissal: { by: string; reason: string; url: string } | null;
}

/** Our findings among these comments, by the id of the comment. A merged finding is known by the one that took it in. */
async function findingsAmong(pullRequestId: string, comments: PostedComment[]): Promise<Map<number, string>> {
  const space = { pullRequestId };
  const senders = await db().publication.findMany({ where: { pass: { space } }, select: { sender: true } });
  const reviews = await db().outbound.findMany({
    where: { position: 0, state: "sent", publication: { pass: { space } } },
    select: { payload: true },
  });
  const { adopted } = historyOf(reviews.map(({ payload }) => ({ write: writeSchema.parse(payload), url: null })));
  const findings = await db().filing.findMany({ where: { space }, select: { id: true, mergedIntoId: true } });
  const roots = new Map(findings.map(({ id, mergedIntoId }) => [id, mergedIntoId ?? id]));
  return new Map(
    comments.flatMap((comment) => {
      const id =
        adopted.find(({ commentId }) => commentId === comment.id)?.findingId ??
        senders.map(({ sender }) => findingIdOf(comment, sender)).find(Boolean);
      const root = roots.get(id ?? "");
      return root && comment.replyTo === null ? [[comment.id, root]] : [];
    }),
  );
}

/** The finding in whose thread the request was made. */
export async function findingOfThread({ activity, gitHub, pull, pullRequestId }: BotRequest): Promise<string | null> {
  if (activity.feed !== "inlineComments") return null;
  const findings = await findingsAmong(pullRequestId, await gitHub.listReviewComments(pull));
  return findings.get(activity.threadId) ?? null;
}

/** Stores which of our threads are resolved now. It changes no finding: an author can resolve any thread. */
export async function readThreads(pullRequestId: string): Promise<void> {
  if ((await db().publication.count({ where: { pass: { space: { pullRequestId } } } })) === 0) return;
  const { number, repository } = await db().pullRequest.findUniqueOrThrow({
    where: { id: pullRequestId },
    select: { number: true, repository: true },
  });
  const pull = { owner: repository.owner, name: repository.name, number };
  const gitHub = await gitHubFor(repository.workspaceId);
  const readAt = new Date();
  const [threads, comments] = await Promise.all([gitHub.listThreads(pull), gitHub.listReviewComments(pull)]);
  const findings = await findingsAmong(pullRequestId, comments);

  for (const { id, htmlUrl: url } of comments) {
    const findingId = findings.get(id);
    if (!findingId) continue;
    const data = { url, readAt, resolved: threads.some((thread) => thread.commentId === id && thread.resolved) };
    await db().thread.createMany({ data: { findingId, ...data }, skipDuplicates: true });
    // A read that was overtaken never replaces a newer one.
    await db().thread.updateMany({ where: { findingId, readAt: { lte: readAt } }, data });
  }
  if (findings.size > 0) await announce(db(), repository.workspaceId);
}

/** For an open page, since no feed tells of a resolved thread. A query, so that a slow GitHub holds up no command. */
export const syncThreads = defineQuery({
  permission: "read",
  input: pullAddressSchema,
  async run(caller, address): Promise<null> {
    await readThreads((await findPull(caller, address)).id);
    return null;
  },
});

const dismissalSchema = z.object({ url: z.string(), reason: z.string() });

export const getFindingsOnGitHub = defineQuery({
  permission: "read",
  input: pullAddressSchema,
  async run(caller, address): Promise<OnGitHub[]> {
    const { id: pullRequestId } = await findPull(caller, address);
    const findings = await db().filing.findMany({
      where: { space: { pullRequestId }, OR: [{ thread: { isNot: null } }, { state: "dismissed" }] },
      select: { id: true, state: true, thread: { select: { url: true, resolved: true } } },
    });
    const dismissedIds = findings.filter(({ state }) => state === "dismissed").map(({ id }) => id);
    const changes = await db().event.findMany({
      where: { subjectId: { in: dismissedIds }, type: { in: [DISMISSED_ON_GITHUB, "finding.reopened"] } },
      include: { actor: true },
      orderBy: { createdAt: "desc" },
    });
    return findings.map(({ id, thread }) => {
      const latest = changes.find(({ subjectId }) => subjectId === id);
      const dismissal =
        latest?.type === DISMISSED_ON_GITHUB
          ? { ...dismissalSchema.parse(latest.data), by: latest.actor?.name ?? "" }
          : null;
      return { findingId: id, thread, dismissal };
    });
  },
});
