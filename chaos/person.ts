import type { ApiClient } from "@/bench/web/api-client";
import { withConnection } from "@/lib/db/connect";
import { hasVerdict, isReviewing } from "@/lib/review/pass";
import type { StandInPull } from "@/lib/sample/github";
import type { PullAddress } from "@/lib/services/pulls/find-pull";
import type { Sighting } from "./evidence";
import type { ModelPart } from "./model";
import type { Progress } from "./progress";

const LOOK_GAP_MS = 700;

export interface Surroundings {
  app: ApiClient;
  databaseUrl: string;
  progress: Progress;
}

/** Takes one pull request through the web app. After any error they look at the page again, and do what it offers. */
export class Person {
  readonly sightings: Sighting[] = [];
  private readonly address: PullAddress;

  constructor(
    private readonly around: Surroundings,
    private readonly pull: StandInPull,
    private readonly model: ModelPart,
  ) {
    this.address = { owner: pull.ref.owner, repo: pull.ref.name, number: pull.ref.number };
  }

  /** Gives the id of the pass. */
  async start(): Promise<string> {
    const { app } = this.around;
    await this.until("the inbox to take it", () => app.command("addToInbox", { reference: this.pull.url }));
    return this.until("the review to start", async () => {
      const { id, pass } = await app.query("getPull", this.address);
      return pass?.id ?? (await app.command("startReview", { pullRequestId: id, level: "balanced" })).passId;
    });
  }

  /** Presses Retry if the story says so. Gives false if it ended without a verdict. */
  async awaitVerdict(): Promise<boolean> {
    const verdict = (): Promise<Sighting> =>
      this.until("a verdict", () => this.look().then((sighting) => !isReviewing(sighting.status) && sighting));
    const { status } = await verdict();
    if (!hasVerdict(status) || !this.model.isOwedRetry) return hasVerdict(status);

    this.model.mend();
    await this.until("Retry to be taken", async () => {
      const isOwed = (await this.look()).verdict?.incomplete;
      const { runId } = (await this.around.app.query("getSpace", this.address)).pass;
      return !isOwed || this.around.app.command("retryRun", { runId, part: "reviewers" }).then(() => true);
    });
    return hasVerdict((await verdict()).status);
  }

  /** Presses Publish twice at once each time that it is offered, and once more in a tab that was left open. */
  async publish(passId: string, onPressed: () => void): Promise<void> {
    const { app } = this.around;
    let press = async (): Promise<unknown> => null;
    await this.until("the review to be published", async () => {
      const { id: pullRequestId } = await app.query("getPull", this.address);
      const { latest, delivered } = await app.query("getPublishState", { pullRequestId });
      if (latest?.status === "sending") {
        if (latest.holdUp === "unclear") await this.stopLooking(latest.id);
      } else if (delivered) {
        return true;
      } else {
        const { fingerprint } = await app.query("previewPublication", { passId });
        press = () => app.command("publishReview", { passId, fingerprint });
        await Promise.all([press(), press()]);
        onPressed();
      }
    });
    // It may be refused. What counts is what GitHub has in the end.
    await press().catch(() => {});
    await this.until("the published review to show", async () => (await this.look()).status === "completed");
  }

  /** The app offers this after a minute, by when GitHub has stored a write or dropped it. Here the minute is skipped. */
  private async stopLooking(publicationId: string): Promise<void> {
    const { app, databaseUrl } = this.around;
    // The stand-in makes one change at a time, so after this one, which changes nothing, it has stored what it got.
    await this.pull.edit({});
    await withConnection(databaseUrl, (client) =>
      client.query(
        `UPDATE "Outbound" SET "attemptedAt" = "attemptedAt" - interval '1 minute' WHERE "publicationId" = $1`,
        [publicationId],
      ),
    );
    await app.command("stopPublishing", { publicationId });
  }

  private async look(): Promise<Sighting> {
    const { app } = this.around;
    const { pass, assessment } = await app.query("getSpace", this.address);
    const findings = assessment?.findings ?? [];
    const sighting: Sighting = {
      pass: pass.number,
      status: pass.status,
      problem: pass.problem,
      finished: [...this.model.finished],
      verdict: hasVerdict(pass.status) && assessment ? assessment.verdict : null,
      unread: assessment?.coverage.reviewers.flatMap(({ problem }) => problem ?? []) ?? [],
      filings: findings.flatMap(({ filings }) => filings.map(({ title, author }) => ({ title, author: author.name }))),
      opinions: findings.flatMap(({ title, confirmations }) =>
        confirmations.map(({ author, reason }) => ({ title, author: author.name, reason })),
      ),
    };
    // Lists show a stored copy of the verdict.
    const listed = sighting.verdict && (await app.query("getPull", this.address)).pass?.verdict;
    if (listed) this.sightings.push({ ...sighting, verdict: listed, finished: [...this.model.finished] });
    this.sightings.push(sighting);
    return sighting;
  }

  private until<Value>(awaited: string, attempt: () => Promise<Value | false | undefined>): Promise<Value> {
    return this.around.progress.until(awaited, attempt, LOOK_GAP_MS);
  }
}
