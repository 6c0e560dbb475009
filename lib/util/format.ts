/** `1 file`, `2,000 files`. */
export function plural(count: number, noun: string, nouns: string = `${noun}s`): string {
  return `${count.toLocaleString("en-US")} ${count === 1 ? noun : nouns}`;
}

/** A commit as people are shown it. */
export function shortSha(sha: string): string {
  return sha.slice(0, 7);
}
