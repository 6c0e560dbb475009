/** Runs a task when there is room for it, as `p-limit` does. */
type Limit = <T>(task: () => Promise<T>) => Promise<T>;

/** Runs `work` under `limit`. An abort ends the wait for a turn at once, and the work then never starts. */
export function inTurn<T>(limit: Limit, signal: AbortSignal, work: () => Promise<T>): Promise<T> {
  return new Promise((resolve, reject) => {
    signal.throwIfAborted();
    const giveUp = (): void => reject(signal.reason);
    signal.addEventListener("abort", giveUp, { once: true });
    limit(() => {
      signal.removeEventListener("abort", giveUp);
      signal.throwIfAborted();
      return work();
    }).then(resolve, reject);
  });
}
