import { isDeepStrictEqual } from "node:util";
import { logger } from "@/lib/config/logger";
import { db, type Transaction } from "@/lib/db/client";
import { loadAssessment } from "@/lib/db/pass-facts";
import { readEarlier } from "@/lib/outbound/read-earlier";
import { redactReview } from "@/lib/outbound/redact-texts";
import { isLive } from "@/lib/review/finding";
import { followUp } from "@/lib/review/publish/follow-up";
import { isAmong } from "@/lib/review/publish/history";
import { groupBy } from "@/lib/util/collections";
import { gitHubFor } from "@/lib/services/connections/github-for";
import { noteConversationChange } from "@/lib/services/conversation/sync-conversation";
import { loadPolicy } from "@/lib/services/settings/policy";
import { UPKEEP_KEY_PREFIX, loadEarlier, loadResolvers } from "./load-earlier";
import { planNote } from "./notes";
import { loginsOfPublishers } from "./prepare";
import { lockPublishing } from "./publication";

const RETRY_MS = 5 * 60_000;

/** Plans the replies and resolutions that published threads lack, where the policy asks for it. It reads only what is due. */
export async function keepThreadsCurrent(now: Date = new Date()): Promise<void> {
  // Read first: a change made during this round then adds a new row, which stays for the next round.
  const due = await db().dueThreads.findMany({ orderBy: { id: "asc" } });
  for (const [pullRequestId, rows] of groupBy(due, (row) => row.pullRequestId)) {
    const latest = rows.at(-1);
    if (!latest || latest.dueAt > now) continue;
    try {
      if (await advance(pullRequestId, String(latest.id))) continue;
      await db().dueThreads.deleteMany({ where: { id: { in: rows.map(({ id }) => id) } } });
    } catch (err) {
      logger.warn({ err, pullRequestId }, "Could not keep threads current");
      await db().dueThreads.updateMany({ where: { id: latest.id }, data: { dueAt: new Date(Date.now() + RETRY_MS) } });
    }
  }
}

/**
 * Plans the next write of each thread, so that none is resolved before the reply that says why has arrived.
 *
 * @param change goes into the keys, so that a write which GitHub refused is tried again only after another change
 * @returns whether to come back
 */
async function advance(pullRequestId: string, change: string): Promise<boolean> {
  const pull = await db().pullRequest.findFirst({
    where: { id: pullRequestId, state: "open" },
    select: {
      number: true,
      repository: true,
      space: {
        select: {
          activePass: { select: { id: true, headSha: true, publishState: true, run: { select: { dryRun: true } } } },
        },
      },
    },
  });
  const pass = pull?.space?.activePass;
  if (!pull || !pass?.publishState) return false;
  const { workspaceId, owner, name } = pull.repository;
  const policy = await loadPolicy(workspaceId);
  // A dry run sends nothing, until a person publishes it.
  if (!policy.keepThreadsCurrent || (pass.run.dryRun && pass.publishState !== "completed")) return false;
  if (await isWriting(db(), pullRequestId)) return true;

  const [history, assessment] = await Promise.all([loadEarlier(db(), pullRequestId), loadAssessment(db(), pass.id)]);
  const anyClosed = assessment?.findings.some((finding) => !isLive(finding) && isAmong(finding, history.posted));
  if (!assessment || !(anyClosed || history.threads.size > 0)) return false;

  const gitHub = await gitHubFor(workspaceId);
  const sender = (await gitHub.identity())?.login;
  if (!sender) return false;
  const published = await db().publication.findMany({
    where: { pullRequestId },
    distinct: "sender",
    select: { sender: true },
  });
  const senders = [sender, ...published.map((publication) => publication.sender)];
  const trusted = [...senders, ...(await loginsOfPublishers(workspaceId)), ...policy.ciLogins];
  const onGitHub = await readEarlier({ gitHub, pull: { owner, name, number: pull.number } }, trusted, history);
  const { findings } = await redactReview(assessment);
  const { writes } = followUp(
    {
      key: `${UPKEEP_KEY_PREFIX}${pass.id}.${change}`,
      findings,
      reviewed: pass,
      sender,
      layout: policy.layout,
      keepsThreads: true,
      resolvers: await loadResolvers(findings),
      changes: new Map(),
      earlier: { ...history, ...onGitHub, senders },
    },
    [],
  );
  const next = [...groupBy(writes, ({ thread }) => thread.commentId).values()].flatMap((each) => each.slice(0, 1));

  const comeBack = await db().$transaction(async (tx) => {
    await lockPublishing(tx, pullRequestId);
    const isOvertaken =
      (await isWriting(tx, pullRequestId)) ||
      (await tx.dueThreads.count({ where: { pullRequestId, id: { gt: BigInt(change) } } })) > 0 ||
      !isDeepStrictEqual((await loadEarlier(tx, pullRequestId)).keys, history.keys);
    if (isOvertaken) return true;
    for (const write of next) await planNote(tx, { pullRequestId, sender }, write);
    return isWriting(tx, pullRequestId);
  });
  if (!comeBack) await noteConversationChange({ id: pullRequestId });
  return comeBack;
}

async function isWriting(tx: Transaction, pullRequestId: string): Promise<boolean> {
  const notes = await tx.note.count({ where: { pullRequestId, ended: false, id: { startsWith: UPKEEP_KEY_PREFIX } } });
  return notes > 0 || (await tx.publication.count({ where: { pullRequestId, status: "sending" } })) > 0;
}
