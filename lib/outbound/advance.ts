import { logger } from "@/lib/config/logger";
import { db } from "@/lib/db/client";
import { GitHubError } from "@/lib/github/github-error";
import { onlySetsState, writeSchema, type Write } from "@/lib/review/publish/write";
import { gitHubFor } from "@/lib/services/connections/github-for";
import { claim } from "./claim";
import { findWrite, sendWrite, type Destination, type Receipt } from "./github-writes";
import { endPublication, loadSending, markSent, setHoldUp, whileSending, type Sending } from "./publication";
import { handleRefusal } from "./refusals";

/** What GitHub asks for between two writes. */
const WRITE_GAP_MS = 1000;
const LONGEST_LOOK_GAP_MS = 60_000;

/**
 * Takes a publication one step on: at most one write to GitHub. All of its state is in the database, so it is safe
 * to call again after a crash at any point, and from two workers at once.
 *
 * @returns how long to wait before the next call; null once the publication has ended
 */
export async function advancePublication(id: string): Promise<number | null> {
  const sending = await loadSending(id);
  if (!sending) return null;
  const next = await db().outbound.findFirst({
    where: { publicationId: id, state: { not: "sent" } },
    orderBy: { position: "asc" },
  });
  if (!next) {
    await whileSending(sending, (tx) =>
      endPublication(tx, sending, { status: "published", problem: null, complete: true }),
    );
    return null;
  }
  const write = writeSchema.parse(next.payload);
  return next.state === "planned" ? attempt(sending, write) : look(sending, write, next.attemptedAt ?? new Date());
}

async function destinationOf({ workspaceId, pull }: Sending): Promise<Destination> {
  return { gitHub: await gitHubFor(workspaceId), pull };
}

async function attempt(sending: Sending, write: Write): Promise<number> {
  let destination: Destination;
  try {
    destination = await destinationOf(sending);
    if (!(await claim(sending, destination, write))) return 0;
  } catch (error) {
    return refuse(sending, write, "planned", error);
  }

  let receipt: Receipt;
  try {
    receipt = await sendWrite(destination, write);
  } catch (error) {
    if (error instanceof GitHubError && error.fault !== "unclear") return refuse(sending, write, "sending", error);
    await whileSending(sending, (tx) => setHoldUp(tx, sending.id, "unclear"));
    return WRITE_GAP_MS;
  }
  return arrive(sending, write, receipt);
}

/** @param from the state that this worker knows the write to be in; in any other, it is another worker's */
async function refuse(sending: Sending, write: Write, from: "planned" | "sending", error: unknown): Promise<number> {
  const waitMs = await whileSending(sending, async (tx) => {
    const { count } = await tx.outbound.updateMany({
      where: { marker: write.key, state: from },
      data: { state: "planned" },
    });
    return count === 1 ? handleRefusal(tx, sending, write, error) : 0;
  });
  return Math.max(waitMs ?? 0, WRITE_GAP_MS);
}

async function arrive(sending: Sending, write: Write, receipt: Receipt): Promise<number> {
  // If a person has stopped it, the write stays `sending`, so that the next publication finds it and does not repeat it.
  const left = await whileSending(sending, async (tx) => {
    await markSent(tx, write.key, receipt);
    await setHoldUp(tx, sending.id, null);
    return tx.outbound.count({ where: { publicationId: sending.id, state: { not: "sent" } } });
  });
  return left ? WRITE_GAP_MS : 0;
}

/** For a write that may or may not be on GitHub. No failure to find it makes it safe to send again. */
async function look(sending: Sending, write: Write, attemptedAt: Date): Promise<number> {
  let waitMs = Math.min(Math.max((Date.now() - attemptedAt.getTime()) / 4, WRITE_GAP_MS), LONGEST_LOOK_GAP_MS);
  try {
    const receipt = await findWrite(await destinationOf(sending), write, sending.sender);
    if (receipt) return await arrive(sending, write, receipt);
  } catch (err) {
    logger.warn({ err, marker: write.key }, "Could not look for a write on GitHub");
    if (err instanceof GitHubError) waitMs = Math.max(waitMs, err.retryAfterMs ?? 0);
  }
  if (onlySetsState(write)) {
    // The review is out and no text can be doubled, so this is reported and holds nothing up.
    const unconfirmed = new GitHubError("unclear", `GitHub did not confirm the ${write.kind}.`);
    return refuse(sending, write, "sending", unconfirmed);
  }
  await whileSending(sending, (tx) => setHoldUp(tx, sending.id, "unclear"));
  return Math.round(waitMs);
}
