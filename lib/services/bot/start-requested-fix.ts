import { AppError } from "@/lib/app-error";
import { db } from "@/lib/db/client";
import { loadAssessment } from "@/lib/db/pass-facts";
import { isLive } from "@/lib/review/finding";
import { MAX_FINDINGS_PER_FIX } from "@/lib/review/fix";
import { isAmong } from "@/lib/review/publish/history";
import { requestFix } from "@/lib/services/fixes/start-fix";
import { loadEarlier } from "@/lib/services/publishing/load-earlier";
import { admit, QUESTIONS_A_DAY } from "./answer-question";
import { findingOfThread, type BotReply, type BotRequest } from "./request";

/** The reply comes from `answerFixRequests`, once the fix has ended. */
export async function startRequestedFix(request: BotRequest): Promise<BotReply> {
  const { event, caller, pullRequestId } = request;
  const started = { text: "", outcome: "Started a fix." };
  if (event.fixId !== null) return started;
  const { state } = await db().pullRequest.findUniqueOrThrow({ where: { id: pullRequestId } });
  if (state !== "open") throw new AppError("conflict", `The pull request is ${state}.`);
  const findingIds = await findingsToFix(request);
  if (!(await admit(request))) {
    throw new AppError(
      "conflict",
      `I have taken ${QUESTIONS_A_DAY} requests on this pull request today, which is my limit. Ask again after midnight UTC, or in Control Center.`,
    );
  }

  const { fixId } = await requestFix(caller, findingIds, event.id);
  const fix = await db().fix.findUniqueOrThrow({ where: { id: fixId }, select: { findingIds: true } });
  // Its other findings may be unpublished, and its patch is not the one that was asked for.
  if (fixId !== event.id && fix.findingIds.length > findingIds.length)
    throw new AppError("conflict", "A larger fix that covers this is under way in Control Center.");
  await db().botEvent.update({ where: { id: event.id }, data: { fixId, answerDueAt: new Date() } });
  return started;
}

/** The thread's own, or else the most urgent of the live findings that were published. */
async function findingsToFix(request: BotRequest): Promise<string[]> {
  const { activity, pullRequestId } = request;
  if (activity.feed === "inlineComments") {
    const findingId = await findingOfThread(request);
    if (findingId !== null) return [findingId];
    throw new AppError("invalid", "This thread is no finding's. Ask in a finding's thread, or on the pull request.");
  }
  const { posted } = await loadEarlier(db(), pullRequestId);
  const pass = await db().pass.findFirst({
    where: { space: { pullRequestId }, placements: { some: { filingId: { in: [...posted.keys()] } } } },
    orderBy: { number: "desc" },
    select: { id: true },
  });
  const findings = (pass && (await loadAssessment(db(), pass.id)))?.findings ?? [];
  const wanted = findings.filter((finding) => isLive(finding) && isAmong(finding, posted));
  if (wanted.length === 0) throw new AppError("not_found", "No finding that was published here is still open.");
  return wanted
    .toSorted((a, b) => a.priority.localeCompare(b.priority))
    .slice(0, MAX_FINDINGS_PER_FIX)
    .map(({ id }) => id);
}
