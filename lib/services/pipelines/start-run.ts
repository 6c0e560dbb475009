import { db, type Transaction } from "@/lib/db/client";
import { storable } from "@/lib/db/storable";
import { UNDER_WAY } from "@/lib/db/store/run-scope";
import { forFirstReview, hasStep } from "@/lib/review/graph";
import { isBusy } from "@/lib/review/pass";
import type { RunSettings } from "@/lib/review/run-settings";
import { redact } from "@/lib/secrets/redact";
import { recordEvent } from "@/lib/services/events";
import { addPass, lockSpaceOf } from "@/lib/services/reviews/add-pass";
import { enqueueRun } from "@/lib/services/reviews/review-workflow";
import { runSettingsFor, type ReviewOptions } from "@/lib/services/reviews/workspace-settings";
import type { FreshPull } from "@/lib/services/pulls/refresh-pull";
import type { Caller } from "@/lib/services/use-case";
import { lockWorkspace } from "@/lib/services/workspaces/lock-workspace";
import type { Pipeline } from "./find-pipeline";

export interface NewRun {
  pipeline: Pipeline;
  /** A coder has a repository, and no pull request yet. */
  repositoryId: string | null;
  pull: FreshPull | null;
  inputs?: Record<string, string>;
  options?: ReviewOptions;
  dryRun?: boolean;
  /** The trigger's event. */
  trigger?: string;
  /** The GitHub issue that the ticket came from. */
  issueNumber?: number;
  /** For a run on no pull request: it does not start beside another of its pipeline in the same repository. */
  alone?: boolean;
  /** Runs first, in the same transaction. If it gives false, nothing starts. */
  claim?(tx: Transaction): Promise<boolean>;
}

export interface StartedRun {
  /** With `already_running`, the ids are those of what runs already. */
  status: "started" | "already_running";
  runId: string;
  passId: string | null;
}

export async function startRun(caller: Caller, run: NewRun & { claim?: undefined }): Promise<StartedRun>;
export async function startRun(caller: Caller, run: NewRun): Promise<StartedRun | null>;
export async function startRun(caller: Caller, run: NewRun): Promise<StartedRun | null> {
  const { pipeline, repositoryId, pull, dryRun = false, trigger, issueNumber } = run;
  const { workspaceId, actorId } = caller;
  const settings = await settingsOf(workspaceId, run);
  return db().$transaction(async (tx): Promise<StartedRun | null> => {
    const space = pull && (await lockSpaceOf(tx, pull.id));
    if (space?.latest && isBusy(space.latest.status))
      return { status: "already_running", runId: space.latest.runId, passId: space.latest.id };
    const rival = run.alone && (await lockOutRivals(tx, workspaceId, run));
    if (rival) return { status: "already_running", runId: rival.runId, passId: null };
    if (run.claim && !(await run.claim(tx))) return null;

    const graph = space?.latest ? pipeline.graph : forFirstReview(pipeline.graph);
    const { id: runId, attempt } = await tx.run.create({ data: storable({ workspaceId, graph, settings }) });
    await tx.pipelineRun.create({
      data: {
        runId,
        workspaceId,
        repositoryId,
        dryRun,
        trigger,
        issueNumber,
        startedById: actorId,
        viaToken: caller.token?.name,
        pipeline: pipeline.name,
        version: pipeline.version,
        pullRequestId: pull?.id,
        headSha: pull?.headSha,
      },
    });
    const passId =
      pull && space && (await addPass(tx, space, pull, { runId, requestedById: actorId, level: settings.level }));
    await enqueueRun(tx, workspaceId, { runId, attempt });
    const facts = { level: settings.level, headSha: pull?.headSha, name: pipeline.name, kind: trigger, on: dryRun };
    await recordEvent(tx, caller, passId ? "pass.started" : "pipeline.started", passId ?? runId, facts);
    return { status: "started", runId, passId };
  });
}

/** Gives the one that is under way already, if any. */
async function lockOutRivals(
  tx: Transaction,
  workspaceId: string,
  { pipeline, repositoryId }: NewRun,
): Promise<{ runId: string } | null> {
  await lockWorkspace(tx, workspaceId);
  return tx.pipelineRun.findFirst({
    where: { workspaceId, repositoryId, pipeline: pipeline.name, status: { in: UNDER_WAY } },
  });
}

async function settingsOf(
  workspaceId: string,
  { pipeline, repositoryId, pull, inputs = {}, options }: NewRun,
): Promise<RunSettings> {
  const [title = "", ...rest] = (inputs.ticket ?? pipeline.name).split("\n");
  const words = pull ?? { repositoryId: repositoryId ?? "", title: title.slice(0, 200), body: rest.join("\n").trim() };
  const redacted = Object.entries(inputs).map(async ([name, value]) => [name, await redact(value)] as const);
  return {
    ...(await runSettingsFor(workspaceId, words, options ?? { scope: "changes" })),
    inputs: Object.fromEntries(await Promise.all(redacted)),
    hasPanel: hasStep(pipeline.graph, "fan_out"),
  };
}
