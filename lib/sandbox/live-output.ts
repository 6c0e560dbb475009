import { stripVTControlCharacters } from "node:util";

const INTERVAL_MS = 1_000;
/** Far more is redacted than shown, so that no secret is cut at its start. */
const REDACTED_BYTES = 64_000;
const SHOWN_CHARACTERS = 8_000;

/**
 * Reports the end of a growing output while it changes. Gives the function that stops this, after a last report.
 *
 * @param chunks grows while the command runs
 */
export function followOutput(
  chunks: Buffer[],
  hideSecrets: (text: string) => Promise<string>,
  report: (output: string) => void,
): () => Promise<void> {
  let seen = 0;
  let tail = Buffer.alloc(0);
  let reporting = Promise.resolve();
  function look(isLast: boolean): Promise<void> {
    if (chunks.length === seen && !isLast) return reporting;
    tail = Buffer.concat([tail, ...chunks.slice(seen)]).subarray(-REDACTED_BYTES);
    seen = chunks.length;
    // An unfinished line may end in half a secret, which nothing would recognize.
    const text = tail.toString("utf8", 0, isLast ? tail.length : tail.lastIndexOf("\n") + 1);
    return (reporting = reporting
      .then(async () => report((await hideSecrets(stripVTControlCharacters(text))).slice(-SHOWN_CHARACTERS)))
      // The run's own result is redacted the same way, and reports such a failure.
      .catch(() => {}));
  }
  const timer = setInterval(() => void look(false), INTERVAL_MS);
  return () => {
    clearInterval(timer);
    return look(true);
  };
}
