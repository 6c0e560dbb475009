import type { LimitFunction } from "p-limit";
import { messageOf } from "@/lib/app-error";
import type { StandInGitHub, StandInPull, StandInRepository } from "@/lib/sample/github";
import type { Evidence } from "./evidence";
import { GITHUB_FAULTS } from "./github-faults";
import { HeldRequests } from "./held-requests";
import { ModelPart } from "./model";
import { Person, type Surroundings } from "./person";
import { REVIEWERS, type PlannedReview } from "./plan";
import type { ProcessFaults } from "./process-faults";
import type { Progress } from "./progress";

export interface Stage extends Surroundings {
  gitHub: StandInGitHub;
  processes: ProcessFaults;
  /** Process faults take turns, so that each finds its victim alive. */
  inTurn: LimitFunction;
}

/** One review from its pull request to its publication, with the faults that are planned for it. */
export class Trial {
  readonly model: ModelPart;
  private awaited: string | null = "an earlier review of its repository.";
  private played?: { pull: StandInPull; person: Person };

  constructor(
    readonly plan: PlannedReview,
    progress: Progress,
  ) {
    this.model = new ModelPart(plan, progress);
  }

  /** The repository is this review's alone meanwhile, so that a fault set on it strikes no other. */
  async play(stage: Stage, repo: StandInRepository): Promise<void> {
    const { number } = this.plan;
    const code = REVIEWERS.map((role) => `${role}();\n`).join("");
    const pull = await repo.openPull({ title: `Change ${number}`, files: { [`change-${number}.js`]: code } });
    const person = new Person(stage, pull, this.model);
    this.played = { pull, person };
    try {
      await this.attend(stage, repo, person);
      this.awaited = null;
    } catch (error) {
      this.awaited = messageOf(error);
    }
    stage.progress.moved();
  }

  async evidence(storedMarks: Set<string>): Promise<Evidence> {
    const reviews = (await this.played?.pull.reviews()) ?? [];
    return {
      plan: this.plan,
      awaited: this.awaited,
      calls: this.model.calls(storedMarks),
      sightings: this.played?.person.sightings ?? [],
      published: reviews.map(({ event, body, comments }) => ({ event, body, comments: comments.map((it) => it.body) })),
    };
  }

  private async attend(stage: Stage, { ref: repo }: StandInRepository, person: Person): Promise<void> {
    const { gitHub, progress, processes, inTurn } = stage;
    const { moment, readBy } = this.plan;
    const faults = { ...this.plan.faults };
    const arm = (family: "read" | "write" | "git"): void => {
      const kind = faults[family];
      delete faults[family];
      if (kind) void gitHub.injectFault(...GITHUB_FAULTS[kind], { repo }).struck.then(() => progress.struck(kind));
    };
    const start = (): Promise<string> => {
      progress.inFlight++;
      return person.start();
    };
    const publish = (passId: string): Promise<void> => person.publish(passId, () => arm("read"));
    const kind = faults.process;

    arm("git");
    arm("write");
    if (readBy === "web") arm("read");
    const passId = await (!kind || moment === "publish"
      ? start()
      : inTurn(async () => {
          const held = new HeldRequests(moment);
          this.model.onRequest = (task, turn) => held.wait(task, turn);
          const started = start();
          const strike = async (): Promise<void> => {
            await progress.until(`a ${moment} request`, async () => held.isReached);
            await processes.strike(kind, () => started, held);
          };
          return (await Promise.all([started, strike().finally(() => held.end())]))[0];
        }));

    try {
      if (!(await person.awaitVerdict())) return;
      if (!kind || moment !== "publish") return await publish(passId);
      await inTurn(async () => {
        const held = gitHub.injectFault("createReview", { kind: "hold", when: "after-storing" }, { repo });
        let isReached = false;
        void held.struck.then(() => (isReached = true));
        const strike = async (): Promise<void> => {
          await progress.until("the write to GitHub", async () => isReached);
          await processes.strike(kind, async () => passId, { answer: held.release, heirIsReady: true });
        };
        await Promise.all([publish(passId), strike()]);
      });
    } finally {
      progress.inFlight--;
    }
  }
}
