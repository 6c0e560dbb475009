import { AppError } from "@/lib/app-error";
import { db, type Transaction } from "@/lib/db/client";
import type { PullRequest, Repository } from "@/lib/db/generated/client";
import { storable } from "@/lib/db/storable";
import { commitWriteOf, obstacleToCommit } from "@/lib/outbound/commit-patch";
import type { Destination, NoteWrite } from "@/lib/outbound/github-writes";
import { readCommentable } from "@/lib/outbound/read-commentable";
import type { Fix } from "@/lib/review/fix";
import { commitMessageOf, wordsOfFix, type FixWords } from "@/lib/review/publish/fix-words";
import { FIX_KEY_PREFIX } from "@/lib/review/publish/markers";
import { commentableInOwnDiff } from "@/lib/review/publish/place";
import { suggestPatch, type PatchedFile } from "@/lib/outbound/suggest-patch";
import { redact } from "@/lib/secrets/redact";
import { fetchCommits, openAt } from "@/lib/services/checkouts";
import { gitHubFor } from "@/lib/services/connections/github-for";
import { planNote } from "./notes";

export type Way = "commit" | "suggestions";

export interface PatchToSend extends Pick<Fix, "headSha" | "edits" | "findings" | "label" | "reading" | "cautions"> {
  /** The fix's. One id is committed at most once, and suggested at most once. */
  id: string;
  pullRequestId: string;
  /** A name or a login. */
  askedBy: string;
  /** Dates the commit, so it must be the same each time. */
  writtenAt: Date;
  /** The page on which the patch can be downloaded. */
  url: string;
}

/** Puts the write in the outbox. False if this way has been taken already, and then it does nothing. */
export type PlanWrite = (tx: Transaction) => Promise<boolean>;

export interface Sending {
  state: "sending" | "sent" | "refused";
  /** Why it was refused, or is taking long. */
  problem: string | null;
  /** Of the commit or the review, once it is sent. */
  url: string | null;
}

/** Asks GitHub. A protected branch or a missing permission shows only in the push, as the `problem` of its `Sending`. */
export async function whyNoCommit(
  patch: Pick<PatchToSend, "pullRequestId" | "headSha" | "edits">,
): Promise<string | null> {
  const { gitHub, pull } = await destinationOf(patch.pullRequestId);
  return obstacleToCommit(await gitHub.getPullBranch(pull), patch.headSha, Object.keys(patch.edits));
}

/** Throws a `conflict` with the cause when it cannot be committed. Call it outside a transaction: it asks GitHub. */
export function prepareCommit(patch: PatchToSend): Promise<PlanWrite> {
  return prepare(patch, "commit", async (destination, key) => {
    const obstacle = await whyNoCommit(patch);
    if (obstacle) throw new AppError("conflict", obstacle);
    return commitWriteOf(destination, {
      key,
      repositoryId: destination.repository.id,
      parentSha: patch.headSha,
      edits: patch.edits,
      message: storable(commitMessageOf(await wordsOf(patch))),
      date: patch.writtenAt.toISOString(),
    });
  });
}

/** At the commit that the patch was written for, even if the head has moved. Call it outside a transaction. */
export function prepareSuggestions(patch: PatchToSend): Promise<PlanWrite> {
  const { headSha, url } = patch;
  return prepare(patch, "suggestions", async (destination, key) => {
    const { gitHub, pull, repository, baseRef } = destination;
    if (Object.keys(patch.edits).length === 0) throw new AppError("invalid", "The patch changes nothing.");
    const checkout = await openAt(repository, await fetchCommits(repository, { ...pull, headSha, baseRef }));
    const files: PatchedFile[] = [];
    for (const [path, after] of Object.entries(patch.edits)) {
      const bytes = await checkout.readBytes(path, "head");
      const before = bytes && Buffer.from(bytes).toString();
      files.push({ path, before: await versionOf(path, before), after: await versionOf(path, after) });
    }
    const commentable =
      (await gitHub.getPull(pull)).headSha === headSha
        ? await readCommentable(destination, () => checkout.changes())
        : commentableInOwnDiff(await checkout.changes());
    const review = suggestPatch({ ...(await wordsOf(patch)), key, headSha, url, files, commentable });
    return { kind: "suggestions", key, ...review };
  });
}

/** How the latest try of each way stands; null for one that was never taken. */
export async function sendingsOf(
  tx: Transaction,
  patch: Pick<PatchToSend, "id" | "pullRequestId">,
): Promise<Record<Way, Sending | null>> {
  const latest = async (way: Way): Promise<Sending | null> => (await triesOf(tx, patch, way)).at(-1) ?? null;
  return { commit: await latest("commit"), suggestions: await latest("suggestions") };
}

/** Whether we made this commit of the pull request. It is known from before the push, so no webhook can outrun it. */
export async function isOwnCommit(pullRequestId: string, sha: string): Promise<boolean> {
  const write = { payload: { path: ["sha"], equals: sha } };
  return (await db().note.count({ where: { pullRequestId, write } })) > 0;
}

type PatchDestination = Destination & Pick<PullRequest, "baseRef"> & { repository: Repository };

/** Only a refusal makes room for another try. Requests that race get the same key, of which the outbox takes one. */
async function prepare(
  patch: PatchToSend,
  way: Way,
  writeOf: (destination: PatchDestination, key: string) => Promise<NoteWrite>,
): Promise<PlanWrite> {
  const { pullRequestId } = patch;
  const tries = await triesOf(db(), patch, way);
  if (tries.some(({ state }) => state !== "refused")) return async () => false;
  const destination = await destinationOf(pullRequestId);
  const sender = (await destination.gitHub.identity())?.login;
  if (!sender) throw new AppError("not_configured", "Connect GitHub with a token or an App to send a fix.");
  const write = await writeOf(destination, `${keyPrefixOf(patch.id, way)}${tries.length + 1}`);
  return (tx) => planNote(tx, { pullRequestId, sender }, write);
}

function keyPrefixOf(id: string, way: Way): string {
  return `${FIX_KEY_PREFIX}${id}.${way}.`;
}

async function triesOf(
  tx: Transaction,
  { id, pullRequestId }: Pick<PatchToSend, "id" | "pullRequestId">,
  way: Way,
): Promise<Sending[]> {
  const notes = await tx.note.findMany({
    where: { pullRequestId, id: { startsWith: keyPrefixOf(id, way) } },
    select: { ended: true, problem: true, write: { select: { url: true } } },
    orderBy: { createdAt: "asc" },
  });
  return notes.map(({ ended, problem, write }) => ({
    state: !ended ? "sending" : problem === null ? "sent" : "refused",
    problem,
    url: write?.url ?? null,
  }));
}

async function destinationOf(pullRequestId: string): Promise<PatchDestination> {
  const { number, baseRef, repository } = await db().pullRequest.findUniqueOrThrow({
    where: { id: pullRequestId },
    select: { number: true, baseRef: true, repository: true },
  });
  const pull = { owner: repository.owner, name: repository.name, number };
  return { gitHub: await gitHubFor(repository.workspaceId), pull, repository, baseRef };
}

async function wordsOf(patch: PatchToSend): Promise<FixWords> {
  const words = wordsOfFix(patch, patch.askedBy);
  return { ...words, titles: await Promise.all(words.titles.map((title) => redact(title))) };
}

async function versionOf(path: string, exact: string | null): Promise<PatchedFile["before"]> {
  return exact === null ? null : { exact, shown: await redact(exact, path) };
}
