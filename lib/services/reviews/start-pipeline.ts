import { db, type Transaction } from "@/lib/db/client";
import { forFirstReview, hasStep } from "@/lib/review/graph";
import { isBusy } from "@/lib/review/pass";
import type { Definition } from "@/lib/review/pipelines/definition";
import type { RunSettings } from "@/lib/review/run-settings";
import { UNDER_WAY } from "@/lib/review/run-status";
import { redact } from "@/lib/secrets/redact";
import { runSettingsFor, type ReviewOptions } from "@/lib/services/runs/settings";
import type { FreshPull } from "@/lib/services/pulls/refresh-pull";
import { startRun } from "@/lib/services/runs/start";
import type { Caller } from "@/lib/services/use-case";
import { lockWorkspace } from "@/lib/services/workspaces/lock-workspace";
import { addPass, lockSpaceOf } from "./add-pass";
import { pipelineKind } from "./pipeline-kind";

export interface Pipeline extends Definition {
  name: string;
  /** Null for a built-in, which goes with the release. */
  version: number | null;
}

export interface NewPipelineRun {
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

export async function startPipeline(caller: Caller, run: NewPipelineRun & { claim?: undefined }): Promise<StartedRun>;
export async function startPipeline(caller: Caller, run: NewPipelineRun): Promise<StartedRun | null>;
export async function startPipeline(caller: Caller, run: NewPipelineRun): Promise<StartedRun | null> {
  const { pipeline, repositoryId, pull, dryRun = false, trigger, issueNumber } = run;
  const { workspaceId } = caller;
  const settings = await settingsOf(workspaceId, run);
  return db().$transaction(async (tx): Promise<StartedRun | null> => {
    const space = pull && (await lockSpaceOf(tx, pull.id));
    if (space?.latest && isBusy(space.latest.status))
      return { status: "already_running", runId: space.latest.runId, passId: space.latest.id };
    const rival = run.alone && (await lockOutRivals(tx, workspaceId, run));
    if (rival) return { status: "already_running", runId: rival.id, passId: null };
    if (run.claim && !(await run.claim(tx))) return null;

    const graph = space?.latest ? pipeline.graph : forFirstReview(pipeline.graph);
    const { name, version } = pipeline;
    const target = { repositoryId, pullRequestId: pull?.id, headSha: pull?.headSha, issueNumber };
    const row = { ...target, pipeline: name, version, graph, settings, dryRun, trigger };
    let passId: string | null = null;
    const runId = await startRun(tx, pipelineKind, caller, row, async (runId) => {
      passId = pull && space && (await addPass(tx, space, pull, { runId, level: settings.level }));
      const data = { level: settings.level, headSha: pull?.headSha, name, kind: trigger, on: dryRun };
      return { type: passId ? "pass.started" : "pipeline.started", subjectId: passId ?? runId, data };
    });
    return { status: "started", runId, passId };
  });
}

/** Gives the one that is under way already, if any. */
async function lockOutRivals(
  tx: Transaction,
  workspaceId: string,
  { pipeline, repositoryId }: NewPipelineRun,
): Promise<{ id: string } | null> {
  await lockWorkspace(tx, workspaceId);
  return tx.run.findFirst({
    select: { id: true },
    where: { workspaceId, repositoryId, pipeline: pipeline.name, status: { in: UNDER_WAY } },
  });
}

async function settingsOf(
  workspaceId: string,
  { pipeline, repositoryId, pull, inputs = {}, options }: NewPipelineRun,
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
