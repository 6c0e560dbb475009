import { THREAD_KEY_PREFIX, findingIdOf, isSignedReview, writeKeyOf } from "./markers";

// Whose words a post holds. Anyone can imitate these forms, so none of them gives a post more weight than its login has.

interface Written {
  author: string;
  body: string;
}

const RELAYED = /^(From .*, through Control Center:$|\*\*(Note|Comment) from )/;
/** In typed text, such a line is defused. */
const AGENTS_PART = /^(---\s+)?#+ Control Center review/m;

/** A member typed it here, and the workspace's connection posted it. So its login, and that login's rights, are not theirs. */
export function isRelayed({ body }: Pick<Written, "body">): boolean {
  return RELAYED.test(body.split(/\r?\n/, 1)[0] ?? "");
}

/** The part of a post that a person wrote. Null for a bot's, and for the agents' text under anyone's login. */
export function wordsOfPerson(post: Written): string | null {
  const { author, body } = post;
  const key = writeKeyOf(post, author);
  if (key === null) return isRelayed(post) || !(author.endsWith("[bot]") || findingIdOf(post, author)) ? body : null;
  if (key.startsWith(THREAD_KEY_PREFIX)) return body;
  const opensReview = key.endsWith(".0") && (isSignedReview(post) || isRelayed(post));
  return (opensReview && body.split(AGENTS_PART, 1)[0]) || null;
}

/** A person wrote it, under their own login. */
export function isByPerson(post: Written): boolean {
  return !isRelayed(post) && wordsOfPerson(post) !== null;
}

/** False for what we post under the connection's login, which may be a person's: their token publishes for everyone. */
export function speaksForLogin(post: Written): boolean {
  const key = writeKeyOf(post, post.author);
  if (isRelayed(post)) return false;
  return key === null ? !findingIdOf(post, post.author) : key.startsWith(THREAD_KEY_PREFIX) || isSignedReview(post);
}
