import { db } from "@/lib/db/client";
import { GitHubError } from "@/lib/github/github-error";
import { onlySetsState, writeSchema, type Write } from "@/lib/review/publish/write";
import { claim } from "./claim";
import { deliver, type Delivery } from "./deliver";
import { WRITE_GAP_MS } from "./github-writes";
import type { Receipt } from "./github-writes";
import {
  PUBLISHED,
  countUnsent,
  endPublication,
  loadSending,
  markSent,
  setHoldUp,
  whileSending,
  type Sending,
} from "./publication";
import { handleRefusal } from "./refusals";

/**
 * Takes a publication one step on: at most one write to GitHub. All of its state is in the database.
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
    await whileSending(sending, (tx) => endPublication(tx, sending, PUBLISHED));
    return null;
  }
  return deliver(deliveryOf(sending, writeSchema.parse(next.payload)), next);
}

function deliveryOf(sending: Sending, write: Write): Delivery {
  const { workspaceId, pull, sender } = sending;
  async function unclear(): Promise<void> {
    await whileSending(sending, (tx) => setHoldUp(tx, sending.id, "unclear"));
  }
  return {
    write,
    workspaceId,
    pull,
    sender,
    unclear,
    claim: (destination) => claim(sending, destination, write),
    arrived: (receipt) => arrive(sending, write, receipt),
    refused: (from, error) => refuse(sending, write, from, error),
    // No failure to find it makes it safe to send again: a person decides that.
    async missed() {
      if (!onlySetsState(write)) return unclear().then(() => null);
      // The review is out and no text can be doubled, so this is reported and holds nothing up.
      return refuse(sending, write, "sending", new GitHubError("unclear", `GitHub did not confirm the ${write.kind}.`));
    },
  };
}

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
    return countUnsent(tx, sending.id);
  });
  return left ? WRITE_GAP_MS : 0;
}
