/** A commit as people are shown it. */
export function shortSha(sha: string): string {
  return sha.slice(0, 7);
}
