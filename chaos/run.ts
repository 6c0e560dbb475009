import pLimit from "p-limit";
import { signInClient } from "@/bench/web/api-client";
import { Cluster } from "@/e2e/support/cluster";
import type { StandInGitHub } from "@/lib/sample/github";
import { startTemporaryStandIn } from "@/lib/sample/github/testing/temporary-stand-in";
import { SCRIPTED_MODEL, startScriptedModel } from "@/lib/sample/model/server";
import { reviewAskedAbout, storedMarks } from "./model";
import { planReviews } from "./plan";
import { ProcessFaults } from "./process-faults";
import { Progress } from "./progress";
import { reportOf, type Report } from "./report";
import { Trial, type Stage } from "./trial";

/** Reviews under way at once: as many as two workers take. */
const LANES = 16;

export interface ChaosOptions {
  seed: number;
  reviews: number;
  /** Ends the run early. */
  signal?: AbortSignal;
  onEnded?: (review: number) => void;
}

/** Runs the built product under the faults that the seed plans. `logs` is the output of each of its processes. */
export async function runChaos(options: ChaosOptions): Promise<{ report: Report; logs: string[] }> {
  const progress = new Progress();
  options.signal?.addEventListener("abort", () => progress.end());
  const trials = planReviews(options.seed, options.reviews).map((plan) => new Trial(plan, progress));
  const gitHub = await startTemporaryStandIn();
  const model = await startScriptedModel((request) => {
    const trial = trials[reviewAskedAbout(request) - 1];
    if (!trial) throw new Error("The request is about none of the pull requests.");
    return trial.model.answer(request);
  });
  let cluster: Cluster | undefined;
  try {
    cluster = await startCluster(gitHub, model.baseUrl);
    const databaseUrl = cluster.env.DATABASE_URL;
    const link = await cluster.web.installation.run(["login-link"], cluster.env).signInLink();
    const stage: Stage = {
      gitHub,
      databaseUrl,
      progress,
      inTurn: pLimit(1),
      processes: new ProcessFaults(cluster, progress),
      app: await signInClient(link, "main"),
    };
    const lanes = Array.from({ length: Math.min(LANES, trials.length) }, async (_, lane) => {
      const repo = await gitHub.createRepository({ owner: "acme", name: `shop-${lane}`, files: { README: "Shop\n" } });
      for (const trial of trials.filter((_, index) => index % LANES === lane)) {
        if (progress.signal.aborted) return;
        await trial.play(stage, repo);
        options.onEnded?.(trial.plan.number);
      }
    });
    await Promise.all(lanes);

    const marks = await storedMarks(databaseUrl);
    const evidence = await Promise.all(trials.map((trial) => trial.evidence(marks)));
    const webRestarts = cluster.web.output.match(/being started again/g)?.length ?? 0;
    return {
      report: reportOf({ seed: options.seed, evidence, strikes: progress.strikes, webRestarts }),
      logs: cluster.members.map(({ output }) => output),
    };
  } finally {
    progress.end();
    await Promise.all([model.close(), gitHub.close()]);
    await cluster?.close();
  }
}

async function startCluster(gitHub: StandInGitHub, modelUrl: string): Promise<Cluster> {
  const env = {
    GITHUB_API_URL: gitHub.apiUrl,
    GH_TOKEN: await gitHub.addUser("reviewer"),
    OPENAI_BASE_URL: modelUrl,
    OPENAI_MODEL: SCRIPTED_MODEL,
    CONTROL_CENTER_TAKEOVER_SECONDS: "8",
    // At this level a worker logs its id, by which the one that has a review is found.
    LOG_LEVEL: "debug",
  };
  return Cluster.start({ workers: 2, env });
}
