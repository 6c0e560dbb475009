import { z } from "zod";
import { publicUrl } from "@/lib/config/addresses";
import { env } from "@/lib/config/env";
import { db } from "@/lib/db/client";
import { isPublicAddress } from "@/lib/github/app-manifest";
import { formatPullRef, formatRepoRef } from "@/lib/github/references";
import { newsSchema } from "@/lib/github/webhook-payload";
import { defineQuery } from "@/lib/services/use-case";
import { webhookUrlOf } from "./create-app";
import { handleOf } from "./mention";

const RECENT = 15;
const DAY_MS = 86_400_000;

export interface HandledRequest {
  id: string;
  author: string;
  pull: string;
  url: string;
  /** Null while it is being handled. */
  outcome: string | null;
  at: string;
}

export interface BotView {
  on: boolean;
  checkRun: boolean;
  /** Null until the bot was first switched on. */
  handle: string | null;
  /** The App's page on GitHub; null for a token. */
  appUrl: string | null;
  webhook: { url: string; isPublic: boolean; hasSecret: boolean; deliveredAt: string | null };
  polling: { seconds: number; repositories: number };
  problems: string[];
  /** Newest first. */
  recent: HandledRequest[];
}

export const getBot = defineQuery({
  permission: "read",
  input: z.object({}),
  async run({ workspaceId }): Promise<BotView> {
    const bot = await db().bot.findUnique({ where: { workspaceId } });
    const watched = await db().repository.findMany({ where: { workspaceId, watched: true } });
    const pollProblems = watched.flatMap((repo) => (repo.pollError ? `${formatRepoRef(repo)}: ${repo.pollError}` : []));
    return {
      on: Boolean(bot?.onSince),
      checkRun: Boolean(bot?.checksSince),
      handle: bot?.login ? handleOf(bot.login) : null,
      appUrl: bot?.appUrl ?? null,
      webhook: {
        url: webhookUrlOf(workspaceId),
        isPublic: isPublicAddress(publicUrl()),
        hasSecret: Boolean(bot?.webhookSecretCipher),
        deliveredAt: bot?.deliveredAt?.toISOString() ?? null,
      },
      polling: { seconds: env("CONTROL_CENTER_POLL_SECONDS"), repositories: watched.length },
      problems: [...new Set([...pollProblems, ...(await writeProblems(workspaceId))])],
      recent: await recentRequests(workspaceId),
    };
  },
});

async function writeProblems(workspaceId: string): Promise<string[]> {
  const today = { gt: new Date(Date.now() - DAY_MS) };
  const notes = await db().note.findMany({
    where: { problem: { not: null }, createdAt: today, pullRequest: { repository: { workspaceId } } },
    include: { pullRequest: { select: { number: true, repository: true } } },
    orderBy: { createdAt: "desc" },
    take: RECENT,
  });
  return notes.map(({ ended, problem, pullRequest: { repository, number } }) => {
    return `A write to ${formatPullRef({ ...repository, number })} ${ended ? "was given up" : "is waiting"}. ${problem}`;
  });
}

async function recentRequests(workspaceId: string): Promise<HandledRequest[]> {
  const events = await db().botEvent.findMany({
    where: { workspaceId, news: { path: ["kind"], equals: "activity" } },
    orderBy: { createdAt: "desc" },
    take: RECENT,
  });
  return events.flatMap(({ id, outcome, createdAt, ...event }) => {
    const news = newsSchema.parse(event.news);
    if (news.kind !== "activity") return [];
    const { author, number, url } = news.activity;
    return { id, author, url, outcome, pull: formatPullRef({ ...news.repo, number }), at: createdAt.toISOString() };
  });
}
