import { z } from "zod";
import { AppError } from "@/lib/app-error";
import { db } from "@/lib/db/client";
import { recordEvent } from "@/lib/services/events";
import { lockPass } from "@/lib/services/reviews/lock-pass";
import { defineCommand } from "@/lib/services/use-case";
import { stopPublication } from "./publication";
import { loadPassPublications, type PublicationRow } from "./pass-publications";

/** Longer than a request can take, so that by then GitHub has either stored a write or dropped it. */
const PATIENCE_MS = 60_000;

export function canStop({ status, holdUp, writes, createdAt }: PublicationRow): boolean {
  const since = writes.findLast(({ attemptedAt }) => attemptedAt)?.attemptedAt ?? createdAt;
  return status === "sending" && (holdUp === "rate_limited" || Date.now() - since.getTime() >= PATIENCE_MS);
}

/** Gives up on a publication that is held up, and returns the pass to `awaiting_approval` if anything is unsent. */
export const stopPublishing = defineCommand({
  permission: "publish",
  input: z.object({ passId: z.string() }),
  subject: ({ passId }) => ({ passId }),
  run: (caller, { passId }): Promise<void> =>
    db().$transaction(async (tx) => {
      await lockPass(tx, caller, passId);
      const [latest] = (await loadPassPublications(tx, caller, passId)).pass.publications;
      if (latest?.status !== "sending") return;
      if (!canStop(latest)) throw new AppError("conflict", "GitHub may still be storing it. Give it a minute.");
      const { status } = await stopPublication(tx, latest, whatIsKnown(latest));
      if (status === "stopped") await recordEvent(tx, caller, "publication.stopped", latest.id, { passId });
    }),
});

function whatIsKnown({ writes: [review] }: PublicationRow): string {
  if (review?.state === "sent")
    return "The review is on GitHub, but publishing was stopped before all that follows it.";
  if (review?.state === "planned") return "Publishing was stopped, and nothing was sent.";
  return "GitHub never confirmed the review. Publishing again first looks for it once more, and sends nothing if it is there.";
}
