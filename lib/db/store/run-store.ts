import { announce } from "@/lib/db/announce";
import { loadArtifact, storeArtifact } from "@/lib/db/artifacts";
import { db, type Transaction } from "@/lib/db/client";
import { storable } from "@/lib/db/storable";
import type { RunStore } from "@/lib/ports/store";
import { ifCurrent, shownLive, whileCurrent, type RunScope } from "./run-scope";
import { postgresTranscriptStore } from "./transcript-store";

/** In the transaction of its last step, so that nobody sees every step done and the run still going. */
export async function finishIfDone(tx: Transaction, runId: string): Promise<boolean> {
  const finished = await tx.$executeRaw`
    UPDATE "Run" SET status = 'finished', "finishedAt" = ${new Date()}
    WHERE id = ${runId} AND jsonb_array_length(graph -> 'nodes')
      <= (SELECT count(*) FROM "StepRun" WHERE "runId" = ${runId} AND status = 'finished')`;
  return finished > 0;
}

/** What `work` shows is the note of the steps that are under way, until it ends. */
export async function withStepNote<Result>(
  scope: RunScope,
  work: (show: (note: string) => void) => Promise<Result>,
): Promise<Result> {
  const write = (note: string | null): Promise<number> =>
    shownLive(
      scope,
      db().$executeRaw`
        UPDATE "StepRun" SET note = ${note} WHERE "runId" = ${scope.runId} AND status = 'running' AND ${ifCurrent(scope)}`,
    );
  let written: Promise<unknown> | undefined;
  try {
    // A note that cannot be written is no reason to stop the work.
    return await work((note) => {
      written = Promise.resolve(written)
        .then(() => write(note))
        .catch(() => {});
    });
  } finally {
    await written?.then(() => write(null));
  }
}

/** Ends the run as failed, in the transaction that records the failure of one of its steps. */
export type FailRun = (tx: Transaction, problem: string) => Promise<unknown>;

export function postgresRunStore(scope: RunScope, fail: FailRun): RunStore {
  const { workspaceId, runId } = scope;
  return {
    ...postgresTranscriptStore(scope),

    async startStep(node) {
      // The update changes nothing, and is there so that a step which exists is returned.
      const start = db().$queryRaw<{ isDone: boolean }[]>`
        INSERT INTO "StepRun" ("runId", node, status, "startedAt")
        SELECT ${runId}, ${node}, 'running', ${new Date()}::timestamp WHERE ${ifCurrent(scope)}
        ON CONFLICT ("runId", node) DO UPDATE SET node = excluded.node
        RETURNING status = 'finished' AS "isDone"`;
      const [step] = await shownLive(scope, start);
      if (!step) return "stopped";
      return step.isDone ? "done" : "started";
    },

    async endStep(node, { status, ...said }) {
      await whileCurrent(scope, async (tx) => {
        const ended = {
          status: status === "failed" ? status : ("finished" as const),
          skipped: status === "skipped",
          finishedAt: new Date(),
        };
        await tx.stepRun.updateMany({ where: { runId, node }, data: { ...storable(said), ...ended } });
        if (status === "failed") await fail(tx, said.note ?? "A step failed.");
        if (status === "failed" || (await finishIfDone(tx, runId))) await announce(tx, workspaceId, { runId });
      });
    },

    async stepEnds() {
      const steps = await db().stepRun.findMany({ where: { runId, status: "finished", skipped: false } });
      return Object.fromEntries(
        steps.map(({ node, note, output, text }) => [node, { status: "finished" as const, note, output, text }]),
      );
    },

    saveArtifact: (name, bytes) => storeArtifact(db(), scope, name, bytes),
    loadArtifact: (name) => loadArtifact(workspaceId, runId, name),
  };
}
