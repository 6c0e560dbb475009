import { db } from "@/lib/db/client";
import { isRunning, type RunScope } from "@/lib/db/store/run-scope";

const CHECK_MS = 1_000;

/** Takes no lock, so it is for knowing when to give up. A write goes through `whileCurrent`. */
export async function isCurrent({ runId, attempt }: RunScope): Promise<boolean> {
  const run = await db().run.findUnique({ where: { id: runId }, select: { status: true, attempt: true } });
  return isRunning(attempt, run);
}

/** Aborts the work once it is no longer wanted, as when a person has cancelled or retried it. */
export async function untilStopped<Result>(
  isWanted: () => Promise<boolean>,
  work: (signal: AbortSignal) => Promise<Result>,
): Promise<Result> {
  const stopped = new AbortController();
  const check = setInterval(() => {
    // A check that fails is made again; the work's own writes report a database that stays away.
    void isWanted().then(
      (wanted) => wanted || stopped.abort(),
      () => undefined,
    );
  }, CHECK_MS);
  try {
    return await work(stopped.signal);
  } finally {
    clearInterval(check);
    // One agent that throws leaves the others running, and a panel, a replay or an arena has no `runGraph` to end them.
    stopped.abort();
  }
}
