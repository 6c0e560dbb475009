import { z } from "zod";
import { AppError } from "@/lib/app-error";
import { db, type Transaction } from "@/lib/db/client";
import type { Run } from "@/lib/db/generated/client";
import { lockRun } from "@/lib/db/store/run-scope";
import { isUnderWay, NOT_ENDED } from "@/lib/review/run-status";
import { recordEvent } from "@/lib/services/events";
import { requirePermission } from "@/lib/services/run-use-case";
import { defineCommand, type Caller, type UseCase } from "@/lib/services/use-case";
import { stopRun } from "./end";
import type { RunKind, RunKinds } from "./kind";
import { requireModel } from "./require-model";
import { startNextAttempt } from "./start";

const cancelSchema = z.object({ runId: z.string() });
const retrySchema = cancelSchema.extend({ part: z.string().max(100).optional() });

export function noSuchRun(): AppError {
  return new AppError("not_found", "There is no such run in this workspace.");
}

/** The use cases that cancel and retry a run of any kind. */
export function runCommands(kinds: RunKinds): {
  cancelRun: UseCase<"command", typeof cancelSchema, null>;
  retryRun: UseCase<"command", typeof retrySchema, null>;
} {
  async function control(
    caller: Caller,
    runId: string,
    change: (tx: Transaction, run: Run, kind: RunKind) => Promise<"cancelled" | "retried" | null>,
  ): Promise<null> {
    await db().$transaction(async (tx) => {
      await lockRun(tx, runId);
      const run = await tx.run.findFirst({ where: { id: runId, workspaceId: caller.workspaceId } });
      if (!run) throw noSuchRun();
      const kind = kinds[run.kind];
      requirePermission(caller, kind.permission);
      if (run.parentId) throw new AppError("conflict", "This is a step of a review. Cancel or retry that review.");
      const act = await change(tx, run, kind);
      if (!act) return;
      const { type, subjectId, data } = await kind.event(tx, run, act);
      await recordEvent(tx, caller, type, subjectId, data);
    });
    return null;
  }

  return {
    /** What it has found or filed so far stays. */
    cancelRun: defineCommand({
      permission: "review",
      input: cancelSchema,
      subject: ({ runId }) => ({ runId }),
      run: (caller, { runId }) =>
        control(caller, runId, async (tx, { status }, kind) => {
          if (status === "cancelled") return null;
          if (!NOT_ENDED.includes(status)) throw new AppError("conflict", "It has already ended.");
          await stopRun(tx, kind, runId, "cancelled", `Cancelled by ${caller.name}.`);
          return "cancelled";
        }),
    }),

    /** Asking for the whole of it while it is under way does nothing. */
    retryRun: defineCommand({
      permission: "review",
      input: retrySchema,
      subject: ({ runId }) => ({ runId }),
      async run(caller, { runId, part }) {
        await requireModel(caller.workspaceId);
        return control(caller, runId, async (tx, run, kind) => {
          if (isUnderWay(run.status)) {
            if (part === undefined) return null;
            throw new AppError("conflict", "Its run is still under way. Retry when that has ended.");
          }
          const changes = await kind.beforeRetry(tx, run, { caller, part });
          await startNextAttempt(tx, kind, run, changes ?? {});
          return "retried";
        });
      },
    }),
  };
}
