/** The listeners stay: npm passes Ctrl-C on as a second signal, which must not cut the shutdown short. */
export function stopRequested(): Promise<void> {
  return new Promise((resolve) => {
    for (const signal of ["SIGINT", "SIGTERM", "SIGHUP"]) process.on(signal, () => resolve());
  });
}
