import { setTimeout as sleep } from "node:timers/promises";
import { announce } from "@/lib/db/announce";
import { db } from "@/lib/db/client";
import type { Run } from "@/lib/db/generated/client";
import { isDatabaseAway } from "@/lib/db/is-database-away";
import { whileCurrent } from "@/lib/db/store/run-scope";
import { runGraph, type RunEnd } from "@/lib/engine/run-graph";
import type { Runner } from "@/lib/ports/ports";
import { graphSchema } from "@/lib/review/graph";
import { runSettingsSchema } from "@/lib/review/run-settings";
import { conveneOnDoubt } from "@/lib/services/panels/convene-jury";
import type { RunJob } from "@/lib/services/reviews/review-workflow";
import { proveSerious } from "@/lib/services/replay/prove-serious";
import { portsOfRun } from "./ports-of-run";

/** Runs one attempt at a run on Postgres. What it reads first does not change within an attempt, so a replay reads the same. */
export async function runPipeline({ runId, attempt }: RunJob, runner: Runner): Promise<RunEnd> {
  const run = await readRun(runId);
  if (!run) return "stopped";
  const scope = { workspaceId: run.workspaceId, runId, attempt };
  const settings = runSettingsSchema.parse(run.settings);
  const ports = { runner, forStep: portsOfRun(scope), isPassing: isDatabaseAway };
  const end = await runGraph({ graph: graphSchema.parse(run.graph), settings }, ports);

  if (end === "waiting") {
    const wait = (): Promise<unknown> =>
      whileCurrent(scope, (tx) => tx.pipelineRun.update({ where: { runId }, data: { status: "waiting" } }));
    await runner.step("wait", () =>
      wait()
        .then(() => announce(db(), run.workspaceId))
        .then(() => end),
    );
  }
  if (settings.juryOnDoubt && (end === "finished" || end === "waiting")) {
    await runner.step("jury_on_doubt", () => conveneOnDoubt(runId).then(() => end));
  }
  if (settings.proveSerious && (end === "finished" || end === "waiting")) {
    await runner.step("prove_serious", () => proveSerious(runId).then(() => end));
  }
  return end;
}

/** Outside any step, so no runner tries it again. The wait ends with the worker, if the database stays away. */
async function readRun(id: string): Promise<Run | null> {
  for (;;) {
    try {
      return await db().run.findUnique({ where: { id } });
    } catch (error) {
      if (!isDatabaseAway(error)) throw error;
      await sleep(1000);
    }
  }
}
