import { createHash } from "node:crypto";
import { db, type Transaction } from "@/lib/db/client";
import { loadAssessment } from "@/lib/db/pass-facts";
import type { PullRequestInfo } from "@/lib/github/types";
import { findWrite, type Destination } from "@/lib/outbound/github-writes";
import type { Assessment } from "@/lib/review/assess";
import { isSameLogin } from "@/lib/review/publish/markers";
import { onlySetsState, writeSchema, type Write } from "@/lib/review/publish/write";
import { refreshPull } from "@/lib/services/pulls/refresh-pull";
import { hasSameName } from "@/lib/services/repositories";
import {
  countUnsent,
  endPublication,
  markPublished,
  setHoldUp,
  takeWrite,
  whileSending,
  type Sending,
} from "./publication";

const OUTDATED = "The review or the pull request changed after the preview, so nothing was sent.";
const ARRIVED_LATE = "The earlier attempt did reach GitHub after all, so nothing was sent again.";

/**
 * Moves a write from `planned` to `sending`. Only the caller that gets the time of that may send it. A review goes
 * only if its preview still holds; its follow-ups go regardless, since they are the rest of a review that is already out.
 */
export async function claim(sending: Sending, destination: Destination, write: Write): Promise<Date | null> {
  if (write.kind !== "review") return whileSending(sending, (tx) => take(tx, sending, write));
  if (await endedByLateArrival(sending, destination)) return null;

  const identity = await destination.gitHub.identity();
  const pull = await refreshPull(sending.pullRequestId);
  // The name that was loaded may now be another repository's. The next step loads the new one.
  if (!hasSameName(pull.ref, destination.pull)) return null;
  return whileSending(sending, async (tx) => {
    // A second worker must not call off what the first is sending.
    if ((await tx.outbound.count({ where: { marker: write.key, state: "planned" } })) === 0) return null;
    const assessment = sending.passId ? await loadAssessment(tx, sending.passId) : null;
    const sameSender = isSameLogin(identity?.login ?? "", sending.sender);
    if (sameSender && basisOf(assessment, pull) === sending.basis) return take(tx, sending, write);
    await endPublication(tx, sending, { status: "outdated", problem: OUTDATED, complete: false });
    return null;
  });
}

async function take(tx: Transaction, { id }: Sending, { key }: Write): Promise<Date | null> {
  await setHoldUp(tx, id, null);
  return takeWrite(tx, key);
}

/** Looks once more for each write that a person stopped waiting for. If one is there, this publication would repeat it. */
async function endedByLateArrival(sending: Sending, destination: Destination): Promise<boolean> {
  const { pullRequestId, publishedById, passId } = sending;
  const sameWordsOrFindings = [{ publishedById }, ...(passId ? [{ passId: { not: null } }] : [])];
  const lost = await db().outbound.findMany({
    where: { state: "sending", publication: { status: "stopped", pullRequestId, OR: sameWordsOrFindings } },
    include: { publication: { select: { id: true, passId: true, sender: true } } },
  });
  for (const { payload, publication } of lost) {
    if (!publication) continue;
    const write = writeSchema.parse(payload);
    const receipt = onlySetsState(write) ? null : await findWrite(destination, write, publication.sender);
    if (!receipt) continue;
    await whileSending(sending, async (tx) => {
      await markPublished(tx, write, receipt);
      const unsent = await countUnsent(tx, publication.id);
      const complete = unsent === 0 && publication.passId === passId;
      await endPublication(tx, sending, { status: "outdated", problem: ARRIVED_LATE, complete });
    });
    return true;
  }
  return false;
}

export function hashOf(value: unknown): string {
  return createHash("sha256").update(JSON.stringify(value)).digest("hex");
}

/** Changes whenever anything that a preview rests on does. */
export function basisOf(
  assessment: Assessment | null,
  { headSha, baseRef, state }: Pick<PullRequestInfo, "headSha" | "baseRef" | "state">,
): string {
  return hashOf([assessment?.findings, assessment?.verdict, headSha, baseRef, state]);
}
