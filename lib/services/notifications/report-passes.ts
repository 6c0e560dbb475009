import { AppError } from "@/lib/app-error";
import { decryptSecret } from "@/lib/config/cipher";
import { announce } from "@/lib/db/announce";
import { db } from "@/lib/db/client";
import type { Prisma } from "@/lib/db/generated/client";
import { FAILED } from "@/lib/db/pass-status";
import { recordEvent } from "@/lib/services/events";
import { reviewUrlOf } from "@/lib/services/pulls/review-url";
import { newsFields, newsOf, type PassNews } from "./pass-news";
import { chatText, postToChat } from "./post-to-chat";

const UNREPORTED = {
  reportedAt: null,
  OR: [{ publishState: { not: null } }, FAILED],
} satisfies Prisma.PassWhereInput;

/** Puts the end of each pass in the audit log and the workspace's chat. It is claimed first, so no message goes twice. */
export async function reportEndedPasses(): Promise<void> {
  const passes = await db().pass.findMany({
    where: UNREPORTED,
    select: newsFields,
    take: 20,
  });
  await Promise.all(
    passes.map(async (pass) => {
      const { workspaceId, attempt } = pass.run;
      const news = newsOf(pass);
      const claimed = await db().$transaction(async (tx) => {
        const where = { ...UNREPORTED, id: pass.id, run: { attempt } };
        if ((await tx.pass.updateMany({ where, data: { reportedAt: new Date() } })).count === 0) return false;
        await recordEvent(tx, { workspaceId, actorId: null }, "pass.ended", pass.id, { state: news.state });
        await announce(tx, workspaceId, { passId: pass.id });
        return true;
      });
      if (claimed) await tellChat(workspaceId, news, pass.run.trigger ? "a trigger" : pass.run.startedBy);
    }),
  );
}

async function tellChat(workspaceId: string, news: PassNews, requester: string): Promise<void> {
  const { slug, chatUrlCipher } = await db().workspace.findUniqueOrThrow({ where: { id: workspaceId } });
  if (!chatUrlCipher) return;
  const { owner, repo, number } = news.pull;
  const link = `<${reviewUrlOf(slug, news.pull)}|${owner}/${repo}#${number}>`;
  let problem: string | null = null;
  try {
    await postToChat(
      decryptSecret(chatUrlCipher),
      `*${news.headline}* · ${link} ${chatText(`${news.title} (asked by ${requester})`)}`,
    );
  } catch (error) {
    if (!(error instanceof AppError)) throw error;
    problem = error.message;
    await recordEvent(db(), { workspaceId, actorId: null }, "chat.failed", news.passId, { passId: news.passId });
  }
  await db().workspace.updateMany({ where: { id: workspaceId, chatUrlCipher }, data: { chatProblem: problem } });
  await announce(db(), workspaceId);
}
