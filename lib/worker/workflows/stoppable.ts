import { DBOS } from "@dbos-inc/dbos-sdk";
import { untilStopped } from "@/lib/worker/until-stopped";

/** One durable step, which is aborted once it is no longer wanted. It throws only when the database is away. */
export function stoppableStep<Result>(
  name: string,
  isWanted: () => Promise<boolean>,
  work: (signal: AbortSignal) => Promise<Result>,
): Promise<Result> {
  return DBOS.runStep(() => untilStopped(isWanted, work), { name, retriesAllowed: true, maxAttempts: 8 });
}
