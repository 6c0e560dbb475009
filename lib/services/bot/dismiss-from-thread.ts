import { AppError } from "@/lib/app-error";
import { db } from "@/lib/db/client";
import { DISMISS_REASONS } from "@/lib/review/finding";
import { inertLine } from "@/lib/review/publish/inert";
import { redact } from "@/lib/secrets/redact";
import { recordEvent } from "@/lib/services/events";
import { runUseCase } from "@/lib/services/run-use-case";
import { loadPolicy } from "@/lib/services/settings/policy";
import { triageReview } from "@/lib/services/triage/triage-review";
import { DISMISSED_ON_GITHUB } from "./dismissals";
import { findingOfThread, type BotReply, type BotRequest } from "./request";

const MAX_REASON = 2_000;

export async function dismissFromThread(request: BotRequest, reason: string): Promise<BotReply> {
  const { activity, caller, reviewUrl } = request;
  const findingId = await findingOfThread(request);
  if (findingId === null) {
    const text = `To dismiss a finding, say so in its own thread, or [in Control Center](<${reviewUrl}>).`;
    return { text, outcome: "Nothing dismissed: not in a finding's thread." };
  }

  const { url } = activity;
  const earlier = { type: DISMISSED_ON_GITHUB, subjectId: findingId, data: { path: ["url"], equals: url } };
  if ((await db().event.count({ where: earlier })) === 0) {
    const { state, space } = await db().filing.findUniqueOrThrow({
      where: { id: findingId },
      include: { space: true },
    });
    if (!space.activePassId) throw new AppError("conflict", "This pull request has no review any more.");
    const named = DISMISS_REASONS.find((known) => reason.toLowerCase().startsWith(known.replaceAll("_", " ")));
    const steps = [{ type: "dismiss", findingId }, ...(named ? [{ type: "explain", findingId, reason: named }] : [])];
    if (state !== "dismissed") await runUseCase(caller, triageReview, { passId: space.activePassId, steps });
    const data = { url, reason: (await redact(reason)).slice(0, MAX_REASON) };
    await recordEvent(db(), caller, DISMISSED_ON_GITHUB, findingId, data);
  }
  const outcome = "Dismissed a finding.";
  // The policy's own reply says so.
  if ((await loadPolicy(caller.workspaceId)).keepThreadsCurrent) return { text: "", outcome };
  return {
    text: `Dismissed by ${inertLine(activity.author)}. The published verdict stands until a person [publishes an update](<${reviewUrl}>).`,
    outcome,
  };
}
