// Hidden in what we post. Code is quoted verbatim and may hold a look-alike, so a marker counts only where untrusted
// text never stands: a write's is the last line of its body, and a finding's is an HTML block of its own.

const PREFIX = "control-center:v1";

export function writeMarker(key: string): string {
  return `<!-- ${PREFIX} write=${key} -->`;
}

export function findingMarker(findingId: string): string {
  return `<!-- ${PREFIX} finding=${findingId} -->`;
}

/** Follows a finding's marker. */
export function traitsMarker(encoded: string): string {
  return `<!-- ${PREFIX} traits=${encoded} -->`;
}

const TRAITS_MARKER = new RegExp(`^<!-- ${PREFIX} traits=([\\w-]+) -->$`);

export function traitsIn(html: string): string | null {
  return TRAITS_MARKER.exec(html)?.[1] ?? null;
}

const WRITE_MARKER = new RegExp(`(?:^|\\n)<!-- ${PREFIX} write=([\\w.-]+) -->$`);

const ANY_MARKER = new RegExp(`<!-- ${PREFIX} \\w+=[\\w.-]+ -->`, "g");

export function withoutMarkers(body: string): string {
  return body.replace(ANY_MARKER, "");
}

export function isSameLogin(a: string, b: string): boolean {
  return a.toLowerCase() === b.toLowerCase();
}

/** The key of the write that this post is. Anyone can copy a marker, so it is trusted only from `login`. */
export function writeKeyOf(post: { author: string; body: string }, login: string): string | null {
  return isSameLogin(post.author, login) ? (WRITE_MARKER.exec(post.body.trimEnd())?.[1] ?? null) : null;
}

/** Ends the key of a publication that goes under a person's own name. */
export const SIGNED = ".signed";

/** Known by its marker, so that a publisher with no records, such as the command line, leaves it alone too. */
export function isSignedReview(review: { author: string; body: string }): boolean {
  return writeKeyOf(review, review.author)?.includes(`${SIGNED}.`) ?? false;
}

/** For typed text: a zero-width space keeps a look-alike of a marker, or of a line that we read back, from counting. */
export function defuseMarkers(text: string): string {
  return text
    .replaceAll(PREFIX, PREFIX.replace(":", "\u200b:"))
    .replace(/^(#+ Control|Published(?= by .* · reviewed at))/gm, "$1\u200b");
}

const FINDING_MARKER = new RegExp(`^<!-- ${PREFIX} finding=([\\w.-]+) -->`);

/** The finding that this inline comment is, if `login` posted it. */
export function findingIdOf(post: { author: string; body: string }, login: string): string | null {
  return isSameLogin(post.author, login) ? (FINDING_MARKER.exec(post.body)?.[1] ?? null) : null;
}

/** How the key begins of what a person writes in a thread. */
export const THREAD_KEY_PREFIX = "thread.";

/** How the key begins of what delivers a fix. */
export const FIX_KEY_PREFIX = "fix.";

/** The logins in a typed list, with or without an `@`. */
export function loginsIn(typed: string): string[] {
  return [...new Set(typed.toLowerCase().split(/[\s,]+/))].filter(Boolean).map((login) => login.replace(/^@/, ""));
}

/** Why this cannot be a GitHub login; null if it can. */
export function notALogin(text: string): string | null {
  if (/^[a-z\d][\w-]{0,38}(\[bot\])?$/i.test(text)) return null;
  return `“${text.slice(0, 60)}” is not a GitHub login. Use one such as octocat or github-actions[bot].`;
}
