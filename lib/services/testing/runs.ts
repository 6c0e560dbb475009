import { db } from "@/lib/db/client";
import { statusAndProblemOf } from "@/lib/db/pass-status";
import { isUnderWay } from "@/lib/review/run-status";
import { invoke } from "@/lib/services/registry";
import { RUN_KINDS } from "@/lib/services/run-kinds";
import { workOnRun } from "@/lib/services/runs/work";
import type { Caller } from "@/lib/services/use-case";

/** By its own id, or by that of its pass, panel, replay, question or fix. */
export function runOf(id: string) {
  const subjects = [{ pass: { id } }, { panel: { id } }, { replay: { id } }, { question: { id } }, { fix: { id } }];
  return db().run.findFirstOrThrow({ where: { OR: [{ id }, ...subjects] } });
}

/** Does the worker's part for an attempt, by default the latest, in this process. Aborting the signal is like a crash. */
export async function work(id: string, signal?: AbortSignal, attempt?: number) {
  const run = await runOf(id);
  await workOnRun(RUN_KINDS, { runId: run.id, attempt: attempt ?? run.attempt }, signal);
  const { status } = await runOf(id);
  return isUnderWay(status) || status === "cancelled" ? "stopped" : status;
}

export async function cancel(caller: Caller, id: string) {
  return invoke(caller, "cancelRun", { runId: (await runOf(id)).id });
}

export async function retry(caller: Caller, id: string, part?: string) {
  return invoke(caller, "retryRun", { runId: (await runOf(id)).id, part });
}

/** With the status and the problem that pages show. */
export async function passOf(id: string) {
  const pass = await db().pass.findUniqueOrThrow({ where: { id }, include: { run: true } });
  return { ...pass, ...statusAndProblemOf(pass, pass.run) };
}
