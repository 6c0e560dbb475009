const INTERRUPTED = 130;
/** Under `npx`, one Ctrl-C arrives twice, so a second signal still leaves time to clean up. */
const GRACE_MS = 3_000;

/** Sets the exit code to what `work` returns. Ctrl-C aborts the signal, so that the work can clean up after itself. */
export async function runInterruptible(work: (signal: AbortSignal) => Promise<number>): Promise<void> {
  const interrupt = new AbortController();
  function onSignal(): void {
    if (interrupt.signal.aborted) setTimeout(() => process.exit(INTERRUPTED), GRACE_MS).unref();
    interrupt.abort();
  }
  // Not `once`: proper-lockfile ends the process at a signal for which nobody else listens.
  for (const signal of ["SIGINT", "SIGTERM"]) process.on(signal, onSignal);
  try {
    process.exitCode = await work(interrupt.signal);
  } catch (error) {
    if (!interrupt.signal.aborted) throw error;
    process.exitCode = INTERRUPTED;
  }
}
