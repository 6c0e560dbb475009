import type { Transaction } from "@/lib/db/client";
import { enqueueWorkflow } from "@/lib/db/enqueue-workflow";
import type { Prisma, Run } from "@/lib/db/generated/client";
import { storable } from "@/lib/db/storable";
import type { RunScope } from "@/lib/db/store/run-scope";
import { runSettingsSchema, type RunSettings } from "@/lib/review/run-settings";
import { recordEvent } from "@/lib/services/events";
import type { Caller } from "@/lib/services/use-case";
import type { RunEvent, RunKind } from "./kind";
import { allowanceOf } from "./settings";

export const RUN_WORKFLOW = "run";

/** A caller, or someone who is no member. */
export type Starter = Pick<Caller, "workspaceId" | "name" | "token"> & { actorId: string | null };

export function policyOf(workspaceId: string): Starter {
  return { workspaceId, actorId: null, name: "the workspace policy" };
}

type Own = "workspaceId" | "kind" | "status" | "problem" | "attempt" | "startedBy" | "actorId" | "viaToken";

export interface NewRun extends Omit<Prisma.RunCreateManyInput, Own> {
  settings: RunSettings;
  /** Whoever starts it does its work, so it is not queued. */
  inline?: boolean;
}

/**
 * Stores a run, queues it and puts it in the audit trail, all with the transaction. Starting the same id again does
 * nothing.
 *
 * @param storeSubject adds the row of its kind, and gives the event. A run that is part of another has none.
 */
export async function startRun(
  tx: Transaction,
  kind: RunKind,
  starter: Starter,
  { inline = false, ...run }: NewRun,
  storeSubject: (runId: string) => Promise<RunEvent | null>,
): Promise<string> {
  const { workspaceId, actorId, name, token } = starter;
  const origin = { workspaceId, actorId, startedBy: name, viaToken: token?.name };
  const [created] = await tx.run.createManyAndReturn({
    data: storable({ ...run, ...origin, kind: kind.name, status: inline ? "running" : "queued" }),
    skipDuplicates: true,
    select: { id: true, attempt: true },
  });
  if (!created) return String(run.id);
  const event = await storeSubject(created.id);
  if (event) await recordEvent(tx, starter, event.type, event.subjectId, event.data);
  if (!inline) await enqueue(tx, kind, { workspaceId, runId: created.id, attempt: created.attempt });
  return created.id;
}

/** Queues the run again, on today's budget. Call it under `lockRun`. */
export async function startNextAttempt(
  tx: Transaction,
  kind: RunKind,
  { id: runId, workspaceId, settings: stored }: Run,
  changes: Partial<RunSettings> = {},
): Promise<void> {
  const allowance = allowanceOf(await tx.workspace.findUniqueOrThrow({ where: { id: workspaceId } }));
  const settings: RunSettings = { ...runSettingsSchema.parse(stored), ...allowance, ...changes };
  const { attempt } = await tx.run.update({
    where: { id: runId },
    data: { attempt: { increment: 1 }, settings, status: "queued", problem: null, finishedAt: null },
    select: { attempt: true },
  });
  await enqueue(tx, kind, { workspaceId, runId, attempt });
}

function enqueue(tx: Transaction, { queue }: RunKind, { workspaceId, runId, attempt }: RunScope): Promise<void> {
  const id = `run-${runId}-${attempt}`;
  return enqueueWorkflow(tx, { name: RUN_WORKFLOW, id, queue, workspaceId, input: { runId, attempt } });
}
