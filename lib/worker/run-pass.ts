import { db } from "@/lib/db/client";
import { postgresStore } from "@/lib/db/store/postgres-store";
import { runGraph, type RunEnd } from "@/lib/engine/run-graph";
import { pullHost } from "@/lib/github/pull-host";
import type { Checkout } from "@/lib/ports/checkout";
import type { Runner } from "@/lib/ports/ports";
import { graphSchema } from "@/lib/review/graph";
import { runSettingsSchema } from "@/lib/review/run-settings";
import { agentModels } from "@/lib/services/agents/agent-models";
import { checkoutOfPass, earlierPassOf } from "@/lib/services/checkouts";
import { gitHubFor } from "@/lib/services/connections/github-for";
import { conveneOnDoubt } from "@/lib/services/panels/convene-jury";
import type { ReviewJob } from "@/lib/services/passes/review-workflow";
import { sandboxOf } from "@/lib/services/sandboxes";

/** Runs one attempt at a pass on Postgres. What it reads first does not change within an attempt, so a replay reads the same. */
export async function runPass({ passId, attempt }: ReviewJob, runner: Runner): Promise<RunEnd> {
  const pass = await db().pass.findUnique({
    where: { id: passId },
    select: {
      spaceId: true,
      run: true,
      number: true,
      headSha: true,
      space: { select: { pullRequest: { select: { number: true, repository: true } } } },
    },
  });
  if (!pass) return "stopped";
  const { id: runId, workspaceId } = pass.run;
  const settings = runSettingsSchema.parse(pass.run.settings);
  const { number, repository } = pass.space.pullRequest;
  const words = `${settings.title}\n${settings.description}`;

  let checkout: Promise<Checkout> | undefined;
  const end = await runGraph(
    { graph: graphSchema.parse(pass.run.graph), settings },
    {
      runner,
      store: postgresStore({ workspaceId, spaceId: pass.spaceId, passId, runId, attempt }),
      host: pullHost(() => gitHubFor(workspaceId), { ...repository, number }, pass.headSha, words),
      sandbox: sandboxOf(repository.id),
      modelFor: agentModels(workspaceId),
      earlierPass: () => earlierPassOf(pass.spaceId, pass.number),
      checkout: () => (checkout ??= checkoutOfPass(passId)),
    },
  );
  if (end === "finished" && settings.juryOnDoubt)
    await runner.step("jury_on_doubt", () => conveneOnDoubt(passId).then(() => end));
  return end;
}
