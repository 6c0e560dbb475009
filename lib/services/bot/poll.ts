import pLimit from "p-limit";
import { z } from "zod";
import { announce } from "@/lib/db/announce";
import { db } from "@/lib/db/client";
import type { Bot, Repository } from "@/lib/db/generated/client";
import { storable } from "@/lib/db/storable";
import { FEEDS } from "@/lib/github/activity";
import { GitHubError } from "@/lib/github/github-error";
import { pollingTurn } from "@/lib/services/connections/polling-turn";
import { problemOf } from "@/lib/services/problem-of";
import { gitHubOfBot } from "./github-of-bot";
import { MAX_AGE_MS, storeActivity, toSeconds } from "./news";

const AT_ONCE = 4;
/** GitHub's lists can lag, so each read goes this far back again. */
const OVERLAP_MS = 5 * 60_000;

const marksSchema = z.partialRecord(z.enum(FEEDS), z.object({ etag: z.string().nullable(), newestMs: z.number() }));

/** It runs beside webhooks too, since GitHub never repeats a delivery that failed. */
export async function pollDueRepositories(): Promise<void> {
  const due = { watched: true, nextPollAt: { lte: new Date() } };
  const bots = await db().bot.findMany({
    where: { onSince: { not: null }, workspace: { repositories: { some: due } } },
  });
  await pLimit(AT_ONCE).map(bots, async (bot) => {
    const repositories = await db().repository.findMany({ where: { ...due, workspaceId: bot.workspaceId } });
    await pLimit(AT_ONCE).map(repositories, async (repository) => {
      const { mayPoll, nextAt } = await pollingTurn(repository);
      // Moving the next poll is the claim: of several workers, only one finds it still due.
      const where = { ...due, id: repository.id };
      const [claimed] = await db().repository.updateManyAndReturn({ where, data: { nextPollAt: nextAt } });
      if (claimed && mayPoll) await pollRepository(bot, claimed);
    });
  });
}

/** A failure is stored for Settings to show, and never thrown. */
async function pollRepository(bot: Bot, repository: Repository): Promise<void> {
  const { owner, name } = repository;
  const marks = marksSchema.parse(repository.feedMarks);
  const floorMs = Math.max(Number(bot.onSince), Number(repository.createdAt), Date.now() - MAX_AGE_MS);
  let failure: { pollError: string | null; nextPollAt?: Date } = { pollError: null };
  try {
    const gitHub = await gitHubOfBot(bot);
    for (const feed of FEEDS) {
      const { etag = null, newestMs = 0 } = marks[feed] ?? {};
      const since = toSeconds(new Date(Math.max(floorMs, newestMs - OVERLAP_MS)));
      const read = await gitHub.listActivity(repository, feed, { etag, since });
      if (!read) continue;
      for (const activity of read.activities) await storeActivity(bot, { owner, name }, activity);
      marks[feed] = { etag: read.etag, newestMs: read.newestAt?.getTime() ?? newestMs };
    }
  } catch (error) {
    const waitMs = error instanceof GitHubError ? error.retryAfterMs : null;
    failure = {
      pollError: storable(problemOf(error, "A poll failed", { repository: repository.id })),
      nextPollAt: waitMs ? new Date(Date.now() + waitMs) : undefined,
    };
  }
  await db().repository.updateMany({ where: { id: repository.id }, data: { ...failure, feedMarks: marks } });
  if (failure.pollError !== repository.pollError) await announce(db(), bot.workspaceId);
}
