import { createHash } from "node:crypto";
import { setTimeout as sleep } from "node:timers/promises";
import { AppError } from "@/lib/app-error";
import { decryptSecret, encryptSecret } from "@/lib/config/cipher";
import { logger } from "@/lib/config/logger";
import { db } from "@/lib/db/client";

/** Of its rows in the table of short-lived proofs. */
const PREFIX = "answer:";
const UNANSWERED = "";
const KEPT_MS = 10 * 60_000;
const PATIENCE_MS = 20_000;
const POLL_MS = 100;

/**
 * Does `work` for the first arrival of a request, at whichever web server. Any other arrival within ten minutes gets
 * the same answer. That is kept encrypted, since it may hold a new token.
 *
 * @param request who asks, what for, and an id that the sender made up for this one time
 * @param work gives plain JSON. If it throws, the next arrival tries again
 */
export async function once<Answer extends object>(request: unknown[], work: () => Promise<Answer>): Promise<Answer> {
  const id = `${PREFIX}${createHash("sha256").update(JSON.stringify(request)).digest("hex")}`;
  const giveUpAt = Date.now() + PATIENCE_MS;
  await db().verification.deleteMany({ where: { id: { startsWith: PREFIX }, expiresAt: { lt: new Date() } } });
  while (!(await claim(id))) {
    const earlier = await db().verification.findUnique({ where: { id } });
    if (earlier && earlier.value !== UNANSWERED) return JSON.parse(decryptSecret(earlier.value)) as Answer;
    if (Date.now() > giveUpAt) {
      throw new AppError(
        "conflict",
        "This was sent before, and has no answer yet. See whether it worked before you try again.",
      );
    }
    await sleep(POLL_MS);
  }

  const answer = await work().catch(async (error: unknown) => {
    await db().verification.deleteMany({ where: { id } });
    throw error;
  });
  // The work is done, so this must not make it look failed.
  await db()
    .verification.updateMany({ where: { id }, data: { value: encryptSecret(JSON.stringify(answer)) } })
    .catch((error: unknown) => logger.warn({ err: error }, "The answer to a request could not be kept"));
  return answer;
}

async function claim(id: string): Promise<boolean> {
  const data = { id, identifier: id, value: UNANSWERED, expiresAt: new Date(Date.now() + KEPT_MS) };
  return (await db().verification.createMany({ data, skipDuplicates: true })).count > 0;
}
