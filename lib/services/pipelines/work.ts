import { announce } from "@/lib/db/announce";
import { db } from "@/lib/db/client";
import { isDatabaseAway } from "@/lib/db/is-database-away";
import { whileCurrent } from "@/lib/db/store/run-scope";
import { runGraph } from "@/lib/engine/run-graph";
import { graphSchema } from "@/lib/review/graph";
import { askJuryOnDoubt } from "@/lib/services/panels/ask-jury";
import { proveSerious } from "@/lib/services/replay/prove-serious";
import type { Attempt } from "@/lib/services/runs/kind";
import { portsOfRun } from "./ports-of-run";

/** Its last step finishes the run, and a step that fails ends it. */
export async function runPipelineGraph(attempt: Attempt): Promise<void> {
  const { scope, run, settings, signal } = attempt;
  const ports = { forStep: portsOfRun(attempt), isPassing: isDatabaseAway };
  if ((await runGraph({ graph: graphSchema.parse(run.graph), settings }, ports, signal)) !== "waiting") return;
  await whileCurrent(scope, async (tx) => {
    await tx.run.updateMany({ where: { id: run.id }, data: { status: "waiting" } });
    await announce(tx, run.workspaceId, { runId: run.id });
  });
}

/** Starts the juries and proofs that the workspace's policy asks for. */
export async function followUpReview({ scope, settings }: Attempt): Promise<void> {
  const { runId, attempt } = scope;
  if (!settings.juryOnDoubt && !settings.proveSerious) return;
  if ((await db().run.count({ where: { id: runId, attempt, status: { in: ["finished", "waiting"] } } })) === 0) return;
  if (settings.juryOnDoubt) await askJuryOnDoubt(scope);
  if (settings.proveSerious) await proveSerious(runId);
}
