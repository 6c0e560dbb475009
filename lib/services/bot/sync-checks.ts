import { isDeepStrictEqual } from "node:util";
import { db } from "@/lib/db/client";
import type { Bot } from "@/lib/db/generated/client";
import { checkStateSchema } from "@/lib/github/check-runs";
import { isReviewing } from "@/lib/review/pass";
import { planNote } from "@/lib/services/publishing/notes";
import { reviewUrlOf } from "@/lib/services/pulls/review-url";
import { checkStateOf, SWITCHED_OFF } from "./check-state";
import { CHECK_KEY_PREFIX, loadFollowedPasses, type FollowedPass } from "./followed-passes";

/** Plans a write for each check run that says something other than its pass does. It reads only what is due. */
export async function syncChecks(): Promise<void> {
  // Read first: a change made during this round then adds a new row, which stays for the next round.
  const due = await db().dueCheck.findMany();
  if (due.length === 0) return;
  const pullRequestIds = [...new Set(due.map(({ pullRequestId }) => pullRequestId))];
  const writing = new Set<string>();
  // The steps of a review show in its check run, and no trigger watches those.
  const reviewing = new Set<string>();

  for (const bot of await db().bot.findMany({ include: { workspace: { select: { slug: true } } } })) {
    for (const pass of await loadFollowedPasses(bot, pullRequestIds)) {
      // One write at a time for each pull request, the oldest pass first, so that the newest is written last.
      if (writing.has(pass.pullRequestId)) continue;
      if (pass.isWriting || (await syncCheck(bot, bot.workspace.slug, pass))) writing.add(pass.pullRequestId);
      if (isReviewing(pass.status)) reviewing.add(pass.pullRequestId);
    }
  }

  const done = due.filter(({ pullRequestId }) => !writing.has(pullRequestId) && !reviewing.has(pullRequestId));
  await db().$executeRaw`
    DELETE FROM "DueCheck" WHERE id IN (
      SELECT id FROM "DueCheck" WHERE id = ANY(${done.map(({ id }) => id)}) FOR UPDATE SKIP LOCKED
    )`;
}

/** True when it needed a write. */
async function syncCheck({ checksSince, login }: Bot, slug: string, pass: FollowedPass): Promise<boolean> {
  const { id: passId, headSha, checkRun, pullRequestId } = pass;
  const shown = checkRun && checkStateSchema.parse(checkRun.shown);
  const live = checkStateOf(pass);
  const state = checksSince || live.conclusion ? live : SWITCHED_OFF;
  const over = !checksSince || !pass.isOpen || pass.replaced;
  const settled = over && state.conclusion !== null;
  if (isDeepStrictEqual(state, shown)) {
    if (settled !== checkRun?.settled) await db().checkRun.updateMany({ where: { passId }, data: { settled } });
    return false;
  }

  const writes = checkRun?.writes ?? 0;
  const { number, repository } = await db().pullRequest.findUniqueOrThrow({
    where: { id: pullRequestId },
    select: { number: true, repository: true },
  });
  const detailsUrl = reviewUrlOf(slug, { owner: repository.owner, repo: repository.name, number });
  await db().$transaction(async (tx) => {
    await tx.checkRun.createMany({ data: { passId, shown: state }, skipDuplicates: true });
    // Of several workers, only the first still finds the count unchanged.
    const data = { shown: state, settled, writes: writes + 1 };
    if ((await tx.checkRun.updateMany({ where: { passId, writes }, data })).count === 0) return;
    const key = `${CHECK_KEY_PREFIX}${passId}.${data.writes}`;
    const write = { ...state, kind: "check", key, headSha, externalId: passId, detailsUrl } as const;
    await planNote(tx, { pullRequestId, sender: login ?? "" }, write);
  });
  return true;
}
