const INTERRUPTED = 130;

/** Sets the exit code to what `work` returns. Ctrl-C aborts the signal, so that the work can clean up after itself. */
export async function runInterruptible(work: (signal: AbortSignal) => Promise<number>): Promise<void> {
  const interrupt = new AbortController();
  for (const signal of ["SIGINT", "SIGTERM"]) process.once(signal, () => interrupt.abort());
  // A reader such as `head` may leave early; the exit code still stands.
  process.stdout.on("error", () => undefined);
  try {
    process.exitCode = await work(interrupt.signal);
  } catch (error) {
    if (!interrupt.signal.aborted) throw error;
    process.exitCode = INTERRUPTED;
  }
}
