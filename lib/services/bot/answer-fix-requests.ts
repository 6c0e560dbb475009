import pLimit from "p-limit";
import { AppError } from "@/lib/app-error";
import { announce } from "@/lib/db/announce";
import { db } from "@/lib/db/client";
import type { Bot, BotEvent } from "@/lib/db/generated/client";
import { storable } from "@/lib/db/storable";
import type { Activity } from "@/lib/github/activity";
import { newsSchema } from "@/lib/github/webhook-payload";
import {
  FIX_LABEL_WORDS,
  fixReportSchema,
  MAX_FINDINGS_PER_FIX,
  mayCommitUnseen,
  type FixReport,
} from "@/lib/review/fix";
import { inertLine } from "@/lib/review/publish/inert";
import { NOT_ENDED } from "@/lib/review/run-status";
import { redact } from "@/lib/secrets/redact";
import { sendFix } from "@/lib/services/fixes/send-fix";
import { findFix, type StoredFix } from "@/lib/services/fixes/stored-fix";
import { problemOf } from "@/lib/services/problem-of";
import { planNote } from "@/lib/services/publishing/notes";
import { sendingsOf, type Sending, type Way } from "@/lib/services/publishing/patch-notes";
import { gitHubOfBot } from "./github-of-bot";
import { replyWrite } from "./handle-activity";
import { readWish } from "./mention";
import { retryWaitFor } from "./news";
import { couldNot, requesterOf, type BotReply } from "./request";

/** A worker that takes a request up has this long. If it dies, the request is due again afterwards. */
const LEASE_MS = 60_000;

type Request = BotEvent & { bot: Bot };

/** Sends each fix that was asked for on GitHub and has ended, and then answers, once, however it ended. */
export async function answerFixRequests(): Promise<void> {
  const due = await db().botEvent.findMany({
    where: {
      answerDueAt: { lte: new Date() },
      handledAt: { not: null },
      fix: { run: { status: { notIn: NOT_ENDED } } },
    },
    include: { bot: true },
    orderBy: { answerDueAt: "asc" },
    take: 20,
  });
  await pLimit(4).map(due, answer);
}

async function answer(event: Request): Promise<void> {
  const { id, workspaceId, fixId, bot } = event;
  const news = newsSchema.parse(event.news);
  const leased = { id, answerDueAt: new Date(Date.now() + LEASE_MS) };
  const { count } = await db().botEvent.updateMany({ where: { id, answerDueAt: event.answerDueAt }, data: leased });
  if (count === 0 || fixId === null || news.kind !== "activity") return;
  const sender = bot.login;
  if (!bot.onSince || !sender) {
    await db().botEvent.updateMany({
      where: leased,
      data: { answerDueAt: null, outcome: "Not sent: the bot was switched off." },
    });
    return;
  }

  const fix = await findFix(db(), workspaceId, { id: fixId });
  let reply: BotReply | null = null;
  let waitMs: number | null = 0;
  try {
    reply = await replyTo(event, news.activity, fix);
  } catch (error) {
    waitMs = retryWaitFor(event, error);
    if (waitMs === null)
      reply = await couldNot("send the fix", problemOf(error, "A fix could not be sent", { event: id }));
  }
  await db().$transaction(async (tx) => {
    const data = reply
      ? { answerDueAt: null, outcome: storable(reply.outcome) }
      : { answerDueAt: new Date(Date.now() + (waitMs ?? 0)) };
    if ((await tx.botEvent.updateMany({ where: leased, data })).count === 0 || !reply) return;
    await planNote(
      tx,
      { pullRequestId: fix.pullRequestId, sender },
      replyWrite({ event, activity: news.activity }, reply),
    );
    await announce(tx, workspaceId);
  });
}

/** Null while the patch is on its way. */
async function replyTo(event: Request, activity: Activity, fix: StoredFix): Promise<BotReply | null> {
  const { status, problem } = fix.run;
  if (status === "cancelled") return couldNot("write a fix", "It was cancelled in Control Center.");
  if (status === "failed") return couldNot("write a fix", problem ?? "Control Center shows the cause.");
  if (status !== "finished") return null;
  const report = fixReportSchema.parse(fix.report);
  const gitHub = await gitHubOfBot(event.bot);
  const sendings = await sendingsOf(db(), fix);

  /** A way that was refused is not tried again. */
  const take = async (way: Way): Promise<Sending | null> => {
    if (sendings[way]) return sendings[way].state === "sending" ? null : sendings[way];
    if (!(await gitHub.mayWrite(fix.pullRequest.repository, activity.author)))
      throw new AppError("forbidden", `${activity.author} may no longer write to the repository.`);
    try {
      await sendFix(await requesterOf(event.workspaceId, activity.author), fix.id, way);
      return null;
    } catch (error) {
      if (!(error instanceof AppError) || retryWaitFor(event, error) !== null) throw error;
      return { state: "refused", problem: error.message, url: null };
    }
  };

  const label = `Label: **${FIX_LABEL_WORDS[report.label].toLowerCase()}**.`;
  const limit =
    fix.findingIds.length < MAX_FINDINGS_PER_FIX
      ? ""
      : ` One fix takes at most ${MAX_FINDINGS_PER_FIX} findings, so ask in the thread of any other.`;
  const wish = activity.feed === "labels" ? null : readWish(activity.body, event.bot.login ?? "");
  let notCommitted = "";
  if (wish?.kind === "fix" && wish.commit) {
    const commit = mayCommitUnseen(report) ? await take("commit") : { url: null, problem: whyNotUnseen(report) };
    if (!commit) return null;
    if (commit.url)
      return { text: `I [committed the fix](<${commit.url}>). ${label}${limit}`, outcome: "Committed a fix." };
    notCommitted = `I did not commit it. ${commit.problem}`;
  }
  const suggestions = await take("suggestions");
  if (!suggestions) return null;
  if (!suggestions.url)
    return couldNot("post the fix, which is in Control Center", `${suggestions.problem} ${notCommitted}`.trim());
  return {
    text: `I [posted the fix as a review](<${suggestions.url}>). ${label}${limit} ${inertLine(await redact(notCommitted))}`.trim(),
    outcome: `Posted a fix as suggestions. ${notCommitted}`.trim(),
  };
}

function whyNotUnseen({ label }: FixReport): string {
  return label === "proven"
    ? "No second agent accepted the patch, and nobody has seen it."
    : "Nobody has seen the patch, so I commit it only when it is proven.";
}
