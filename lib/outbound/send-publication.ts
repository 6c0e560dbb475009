import { AppError } from "@/lib/app-error";
import { GitHubError } from "@/lib/github/github-error";
import { onlySetsState, type Write } from "@/lib/review/publish/write";
import { deliver, type Delivery, type WriteState } from "./deliver";
import { WRITE_GAP_MS, findWrite, type Destination, type Receipt } from "./github-writes";

const MAY_NOT_RESOLVE =
  'Our replies stand, but their threads are as they were: resolving or unresolving a thread needs the optional "Contents: write" permission.';

/** What follows a failure that provably stored nothing. */
export type Remedy =
  | { kind: "wait"; ms: number; cause: string }
  /** Go on without this write, and without any other to the thread that `commentId` starts. */
  | { kind: "skip"; commentId: number | null; notice: string }
  /** Send the fallback in place of what was planned, with the event that the review has now. */
  | { kind: "fall_back"; notice: string }
  | { kind: "send_as_comment"; notice: string }
  | { kind: "give_up"; problem: string };

/** Where one publication's writes and their progress are kept: the outbox in the app, and memory on the command line. */
export interface PublicationRecords {
  /** The login that posts. */
  sender: string;
  /** The review is a person's own, so it goes with the event that they chose or not at all. */
  signed: boolean;
  connect(write: Write): Promise<Destination>;
  /** The first write that is not on GitHub yet. */
  next(): Promise<(WriteState & { write: Write }) | null>;
  /** Moves it from `planned` to `sending`, if it may still go. Only the caller that gets the time of that may send it. */
  claim(write: Write, destination: Destination): Promise<Date | null>;
  /** Gives the number of writes that are left. */
  markSent(write: Write, receipt: Receipt): Promise<number>;
  /** It may or may not be on GitHub. */
  markUnclear(write: Write): Promise<void>;
  /** Moves it back to `planned` and applies the remedy. False if it is no longer in the state `from`. */
  markRefused(write: Write, from: "planned" | "sending", error: unknown, remedy: Remedy): Promise<boolean>;
}

/**
 * Takes a publication one step on: at most one write to GitHub.
 *
 * @returns how long to wait before the next call; null once nothing is left to send
 */
export async function sendNext(records: PublicationRecords): Promise<number | null> {
  const next = await records.next();
  return next && deliver(deliveryOf(records, next.write), next);
}

function deliveryOf(records: PublicationRecords, write: Write): Delivery {
  async function refused(from: "planned" | "sending", error: unknown): Promise<number> {
    const remedy = remedyFor(write, error, records.signed);
    const applied = await records.markRefused(write, from, error, remedy);
    return Math.max(applied && remedy.kind === "wait" ? remedy.ms : 0, WRITE_GAP_MS);
  }
  return {
    write,
    refused,
    sender: records.sender,
    connect: () => records.connect(write),
    async claim(destination) {
      // Records that were restored from a backup can call a write planned although it has gone out since.
      const receipt = onlySetsState(write) ? null : await findWrite(destination, write, records.sender);
      if (!receipt) return records.claim(write, destination);
      await records.markSent(write, receipt);
      return null;
    },
    arrived: async (receipt) => ((await records.markSent(write, receipt)) > 0 ? WRITE_GAP_MS : 0),
    unclear: () => records.markUnclear(write),
    async missed() {
      // Not finding a text never makes it safe to send again: a person decides that.
      if (!onlySetsState(write)) return records.markUnclear(write).then(() => null);
      // The review is out and no text can be doubled, so this is reported and holds nothing up.
      return refused("sending", new GitHubError("unclear", `GitHub did not confirm the ${write.kind}.`));
    },
  };
}

function remedyFor(write: Write, error: unknown, signed: boolean): Remedy {
  const fault = error instanceof GitHubError ? error.fault : null;
  const cause =
    error instanceof AppError
      ? error.message
      : "Something failed in Control Center; the server's log has the details. Try again.";
  if (error instanceof GitHubError && error.retryAfterMs !== null)
    return { kind: "wait", ms: error.retryAfterMs, cause };

  switch (write.kind) {
    case "review":
      if (fault === "anchor_refused" && write.comments.length > 0) {
        const moved = write.commentVersions?.length ? "everything" : "every finding";
        const notice = `GitHub refused the place of an inline comment, so ${moved} is in the review's body.`;
        return { kind: "fall_back", notice };
      }
      return fault === "event_refused" && write.event !== "COMMENT" && !signed
        ? { kind: "send_as_comment", notice: `Sent as a comment, with the verdict in its text. ${cause}` }
        : { kind: "give_up", problem: `Nothing was sent. ${cause}` };
    case "comment": {
      const problem = `The review is on GitHub, but not all of its follow-up comments. ${cause} Publish again to send what is missing.`;
      return { kind: "give_up", problem };
    }
    case "dismissal": {
      const notice = `Our earlier ${write.withdraws} still stands: dismiss it on GitHub. ${cause}`;
      return { kind: "skip", commentId: null, notice };
    }
    case "reply": {
      // No thread is resolved without the reply that says why.
      const notice = `A thread on ${write.thread.path} got no reply; the next publication tries again. ${cause}`;
      return { kind: "skip", commentId: write.thread.commentId, notice };
    }
    case "resolution": {
      const failed = `A thread on ${write.thread.path} was not ${write.resolved ? "resolved" : "unresolved"}. ${cause}`;
      return { kind: "skip", commentId: null, notice: fault === "permission" ? MAY_NOT_RESOLVE : failed };
    }
  }
}
