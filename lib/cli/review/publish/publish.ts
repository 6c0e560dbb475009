import { setTimeout as sleep } from "node:timers/promises";
import { AppError } from "@/lib/app-error";
import { plainLine } from "@/lib/review/report/plain";
import { GitHubError } from "@/lib/github/github-error";
import type { PullRequestInfo } from "@/lib/github/types";
import {
  WRITE_GAP_MS,
  findWrite,
  secondChance,
  sendWrite,
  type Destination,
  type Receipt,
} from "@/lib/outbound/github-writes";
import { isStale } from "@/lib/review/pass";
import type { PublishOptions } from "@/lib/review/publish/selection";
import { withEvent, type Write } from "@/lib/review/publish/write";
import type { ReviewReport } from "@/lib/review/report/json-report";
import { planWrites } from "./plan";

const LOOK_GAPS_MS = [1000, 2000, 4000, 8000, 15_000, 30_000];
const MAX_RATE_LIMIT_WAITS = 5;

/** The pull request as it was when it was reviewed. */
export interface ReviewedPull extends Destination {
  reviewed: PullRequestInfo;
}

export type Publish = (report: ReviewReport) => Promise<void>;

/** Thrown to end publishing without failing the command. */
class Overtaken extends Error {}

/** Fails now, before the review is paid for, if nothing could be posted. */
export async function preparePublishing(
  target: ReviewedPull,
  options: PublishOptions,
  signal: AbortSignal,
): Promise<Publish> {
  const identity = await target.gitHub.identity();
  if (!identity)
    throw new AppError("not_configured", "--publish needs GH_TOKEN or GITHUB_TOKEN, with Pull requests: write.");
  const sender = new Sender(target, identity.login, signal);
  return async (report) => {
    const { writes, fallback } = await planWrites(target, identity.login, target.reviewed, report, options);
    try {
      say(writes.length > 0 ? `Published ${await sender.sendAll(writes, fallback)}` : "Nothing new to publish.");
    } catch (error) {
      if (!(error instanceof Overtaken)) throw error;
      say("Not published: the pull request changed or closed during the review.");
    }
  };
}

function say(text: string): void {
  process.stderr.write(`${plainLine(text)}\n`);
}

/** The worker's loop, in lib/outbound, stores each turn so as to outlive a crash. With no database, this one only waits. */
class Sender {
  constructor(
    private readonly target: ReviewedPull,
    private readonly login: string,
    private readonly signal: AbortSignal,
  ) {}

  /** Gives the review's address. */
  async sendAll([review, ...rest]: Write[], fallback: Write[]): Promise<string | null> {
    if (review?.kind !== "review") return null;
    let receipt: Receipt;
    try {
      receipt = await this.send(review);
    } catch (error) {
      const chance = secondChance(review, error);
      if (chance === "without_anchors") return this.sendAll(fallback, fallback);
      if (chance === "as_comment")
        return this.sendAll(withEvent([review, ...rest], "COMMENT"), withEvent(fallback, "COMMENT"));
      throw error;
    }
    for (const write of rest) {
      await this.wait(WRITE_GAP_MS);
      await this.send(write).catch((error: unknown) => {
        if (write.kind !== "dismissal" || !(error instanceof AppError)) throw error;
        say(`Our earlier ${write.withdraws} still stands: dismiss it on GitHub. ${error.message}`);
      });
    }
    return receipt.url;
  }

  private async send(write: Write, waits: number = 0): Promise<Receipt> {
    const { gitHub, pull, reviewed } = this.target;
    const now = write.kind === "review" ? await gitHub.getPull(pull) : reviewed;
    if (now.state !== "open" || isStale(reviewed, now)) throw new Overtaken();
    try {
      return await sendWrite(this.target, write, this.login);
    } catch (error) {
      if (!(error instanceof GitHubError)) throw error;
      if (error.fault === "unclear") return this.lookFor(write, error);
      if (error.retryAfterMs === null || waits === MAX_RATE_LIMIT_WAITS) throw error;
      say(error.message);
      await this.wait(error.retryAfterMs);
      return this.send(write, waits + 1);
    }
  }

  /** It may have been stored, so it is never sent again. */
  private async lookFor(write: Write, cause: GitHubError): Promise<Receipt> {
    for (const gap of LOOK_GAPS_MS) {
      await this.wait(gap);
      const receipt = await findWrite(this.target, write, this.login).catch(() => null);
      if (receipt) return receipt;
    }
    throw new AppError(
      "upstream",
      `${cause.message} It did not show on the pull request within a minute. Running this again posts only what is missing.`,
    );
  }

  private wait(ms: number): Promise<void> {
    return sleep(ms, undefined, { signal: this.signal });
  }
}
