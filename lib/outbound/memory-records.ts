import { AppError } from "@/lib/app-error";
import type { PullRequestInfo } from "@/lib/github/types";
import { isStale } from "@/lib/review/pass";
import { withEvent, type Write } from "@/lib/review/publish/write";
import type { WriteState } from "./deliver";
import type { Destination, Receipt } from "./github-writes";
import type { PublicationRecords, Remedy } from "./send-publication";

const LOOK_FOR_MS = 60_000;
const MAX_RATE_LIMIT_WAITS = 5;

interface MemoryPublication extends Destination {
  /** The pull request as it was when it was reviewed. */
  reviewed: PullRequestInfo;
  sender: string;
  writes: Write[];
  fallback: Write[];
  /** Tells of a wait, or of where what is sent differs from the plan. */
  say(notice: string): void;
}

/**
 * The records of a publication that ends with its process. Nobody is there to stop a wait, so each has a limit, and
 * giving up throws. After a crash, the markers on GitHub tell the next run what arrived.
 */
export class MemoryRecords implements PublicationRecords {
  readonly sender: string;
  readonly signed: boolean = false;
  /** Stays null if the pull request changed or closed before the review could go. */
  reviewUrl: string | null = null;
  private unsent: Write[];
  /** When the first unsent write left, if it has. */
  private attemptedAt: Date | null = null;
  private waits: number = 0;

  constructor(private readonly publication: MemoryPublication) {
    this.sender = publication.sender;
    this.unsent = publication.writes;
  }

  async connect(): Promise<Destination> {
    return this.publication;
  }

  async next(): Promise<(WriteState & { write: Write }) | null> {
    const { unsent, attemptedAt } = this;
    return unsent[0] ? { write: unsent[0], state: attemptedAt ? "sending" : "planned", attemptedAt } : null;
  }

  async claim(write: Write, { gitHub, pull }: Destination): Promise<Date | null> {
    const now = write.kind === "review" ? await gitHub.getPull(pull) : null;
    if (now && (now.state !== "open" || isStale(this.publication.reviewed, now))) this.unsent = [];
    else this.attemptedAt = new Date();
    return this.attemptedAt;
  }

  async markSent(write: Write, { url }: Receipt): Promise<number> {
    if (write.kind === "review") this.reviewUrl = url;
    this.unsent = this.unsent.slice(1);
    this.attemptedAt = null;
    this.waits = 0;
    return this.unsent.length;
  }

  async markUnclear({ kind }: Write): Promise<void> {
    if (Date.now() - Number(this.attemptedAt) < LOOK_FOR_MS) return;
    throw new AppError(
      "upstream",
      `GitHub did not confirm the ${kind}, and it did not show on the pull request within a minute. Running this again posts only what is missing.`,
    );
  }

  async markRefused(write: Write, _from: string, error: unknown, remedy: Remedy): Promise<boolean> {
    if (!(error instanceof AppError)) throw error;
    if (remedy.kind === "give_up") throw new AppError(error.code, remedy.problem);
    if (remedy.kind === "wait" && ++this.waits > MAX_RATE_LIMIT_WAITS) throw error;
    this.attemptedAt = null;
    if (remedy.kind === "skip") {
      const onThread = (other: Write): boolean => "thread" in other && other.thread.commentId === remedy.commentId;
      this.unsent = this.unsent.slice(1).filter((other) => !onThread(other));
    }
    if (remedy.kind === "send_as_comment") this.unsent = withEvent(this.unsent, "COMMENT");
    if (remedy.kind === "fall_back" && write.kind === "review")
      this.unsent = withEvent(this.publication.fallback, write.event);
    this.publication.say(remedy.kind === "wait" ? remedy.cause : remedy.notice);
    return true;
  }
}
