import { z } from "zod";
import { announce } from "@/lib/db/announce";
import { db } from "@/lib/db/client";
import type { Run } from "@/lib/db/generated/client";
import { whileCurrent } from "@/lib/db/store/run-scope";
import { runSettingsSchema } from "@/lib/review/run-settings";
import { isUnderWay } from "@/lib/review/run-status";
import { problemOf } from "@/lib/services/problem-of";
import { stopRun } from "./end";
import { isCurrent, untilStopped } from "./is-current";
import type { RunKinds } from "./kind";
import { withPricesKept } from "./settings";

export const runJobSchema = z.object({ runId: z.string(), attempt: z.int() });
export type RunJob = z.infer<typeof runJobSchema>;

/** The table of kinds, or as much of it as the caller can meet. */
type Kinds = Partial<RunKinds>;

/** Does one attempt at a run. It throws only when the database is away, and is then called again, as after a crash. */
export async function workOnRun(kinds: Kinds, job: RunJob, stop?: AbortSignal): Promise<void> {
  const run = await takeUp(job);
  const kind = run && kinds[run.kind];
  if (!run || !kind) return;
  const scope = { ...job, workspaceId: run.workspaceId };
  await untilStopped(
    () => isCurrent(scope),
    async (stopped) => {
      const signal = stop ? AbortSignal.any([stop, stopped]) : stopped;
      const attempt = { scope, run, signal, settings: runSettingsSchema.parse(run.settings) };
      try {
        if (isUnderWay(run.status))
          await kind.work({ ...attempt, settings: await withPricesKept(run, attempt.settings) });
      } catch (error) {
        if (!signal.aborted) await failRun(kinds, job, problemOf(error, "A run failed", { run: run.id }));
      }
      await kind.followUp?.(attempt);
    },
  );
}

/** Null when a later attempt has replaced this one. */
async function takeUp({ runId: id, attempt }: RunJob): Promise<Run | null> {
  const [begun] = await db().run.updateManyAndReturn({
    where: { id, attempt, status: "queued" },
    data: { status: "running" },
  });
  if (!begun) return db().run.findFirst({ where: { id, attempt } });
  await announce(db(), begun.workspaceId, { runId: id });
  return begun;
}

/** Shows the run as failed, unless it has ended or was retried meanwhile. */
export async function failRun(kinds: Kinds, job: RunJob, problem: string): Promise<void> {
  const run = await db().run.findUnique({ where: { id: job.runId }, select: { workspaceId: true, kind: true } });
  const kind = run && kinds[run.kind];
  if (!run || !kind) return;
  await whileCurrent({ ...job, workspaceId: run.workspaceId }, async (tx) => {
    await stopRun(tx, kind, job.runId, "failed", problem);
    await announce(tx, run.workspaceId, { runId: job.runId });
  });
}
