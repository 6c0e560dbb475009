import { z } from "zod";
import { publicUrl } from "@/lib/config/addresses";
import { env } from "@/lib/config/env";
import { db } from "@/lib/db/client";
import { isPublicAddress } from "@/lib/github/app-manifest";
import { formatPullRef, formatRepoRef } from "@/lib/github/references";
import { newsSchema } from "@/lib/github/webhook-payload";
import { readAppClient } from "@/lib/services/connections/github-app-client";
import { isOwner } from "@/lib/services/members/github-sign-in-settings";
import { readSignInClient } from "@/lib/services/members/sign-in-client";
import { defineQuery, type Caller } from "@/lib/services/use-case";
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
  /** The account that owns the App. */
  appOwner: string | null;
  /** Whose client the installation signs people in with. With none, whether an App that the caller creates would become it. */
  signIn: "this_app" | "other_client" | "with_new_app" | "owner_only";
  webhook: { url: string; isPublic: boolean; hasSecret: boolean; deliveredAt: string | null };
  polling: { seconds: number; repositories: number; slowedMs: number | null };
  problems: string[];
  /** Newest first. */
  recent: HandledRequest[];
}

export const getBot = defineQuery({
  permission: "read",
  input: z.object({}),
  async run(caller): Promise<BotView> {
    const { workspaceId } = caller;
    const bot = await db().bot.findUnique({ where: { workspaceId } });
    const watched = await db().repository.findMany({ where: { workspaceId, watched: true } });
    const pollProblems = watched.flatMap((repo) => (repo.pollError ? `${formatRepoRef(repo)}: ${repo.pollError}` : []));
    return {
      on: Boolean(bot?.onSince),
      checkRun: Boolean(bot?.checksSince),
      handle: bot?.login ? handleOf(bot.login) : null,
      appUrl: bot?.appUrl ?? null,
      appOwner: bot?.appOwner ?? null,
      signIn: await signInFor(caller),
      webhook: {
        url: webhookUrlOf(workspaceId),
        isPublic: isPublicAddress(publicUrl()),
        hasSecret: Boolean(bot?.webhookSecretCipher),
        deliveredAt: bot?.deliveredAt?.toISOString() ?? null,
      },
      polling: {
        seconds: env("CONTROL_CENTER_POLL_SECONDS"),
        repositories: watched.length,
        slowedMs: Math.max(0, ...watched.map(({ slowedMs }) => slowedMs ?? 0)) || null,
      },
      problems: [...new Set([...pollProblems, ...(await writeProblems(workspaceId))])],
      recent: await recentRequests(workspaceId),
    };
  },
});

async function signInFor(caller: Caller): Promise<BotView["signIn"]> {
  const [client, app] = await Promise.all([readSignInClient(), readAppClient(caller.workspaceId)]);
  if (!client) return isOwner(caller) ? "with_new_app" : "owner_only";
  return client.clientId === app?.clientId && client.apiUrl === app.apiUrl ? "this_app" : "other_client";
}

async function writeProblems(workspaceId: string): Promise<string[]> {
  const today = { gt: new Date(Date.now() - DAY_MS) };
  const notes = await db().note.findMany({
    where: { problem: { not: null }, authorId: null, createdAt: today, pullRequest: { repository: { workspaceId } } },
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
    where: {
      workspaceId,
      news: { path: ["kind"], equals: "activity" },
      OR: [{ handledAt: null }, { outcome: { not: null } }],
    },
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
