// Hidden in what we post. Code is quoted verbatim and may hold a look-alike, so a marker counts only where untrusted
// text never stands: a write's is the last line of its body, and a finding's is an HTML block of its own.

const PREFIX = "control-center:v1";

export function writeMarker(key: string): string {
  return `<!-- ${PREFIX} write=${key} -->`;
}

export function findingMarker(findingId: string): string {
  return `<!-- ${PREFIX} finding=${findingId} -->`;
}

const WRITE_MARKER = new RegExp(`\\n<!-- ${PREFIX} write=([\\w.-]+) -->$`);

export function isSameLogin(a: string, b: string): boolean {
  return a.toLowerCase() === b.toLowerCase();
}

/** The key of the write that this post is. Anyone can copy a marker, so it is trusted only from `login`. */
export function writeKeyOf(post: { author: string; body: string }, login: string): string | null {
  return isSameLogin(post.author, login) ? (WRITE_MARKER.exec(post.body.trimEnd())?.[1] ?? null) : null;
}

const FINDING_MARKER = new RegExp(`^<!-- ${PREFIX} finding=([\\w.-]+) -->`);

/** The finding that this inline comment is, if `login` posted it. */
export function findingIdOf(post: { author: string; body: string }, login: string): string | null {
  return isSameLogin(post.author, login) ? (FINDING_MARKER.exec(post.body)?.[1] ?? null) : null;
}
