import { z } from "zod";
import { postsOf, reviewersOf, type Conversation, type Post, type Thread } from "./conversation";
import { isRelayed, speaksForLogin } from "./publish/authorship";
import { findingIdOf, writeKeyOf } from "./publish/markers";
import type { Voice } from "./turn";

export const standingSchema = z.object({
  approvedBy: z.array(z.string()),
  changesRequestedBy: z.array(z.string()),
  openThreads: z.number(),
});
export type Standing = z.infer<typeof standingSchema>;

/** The little that the inbox needs of a conversation, so that it reads none. */
export type ConversationDigest = {
  /** By login, in lower case. */
  voices: Record<string, Voice>;
  /** See `Involvement`. */
  appAnsweredAt: number | null;
  standing: Standing;
};

const loginOf = ({ author }: Post): string => author.login.toLowerCase();
const timeOf = ({ at }: { at: string }): number => Date.parse(at);
const latest = (posts: Post[]): number | null => (posts.length > 0 ? Math.max(...posts.map(timeOf)) : null);

/** A forged marker can do no more than bring a reply to someone's notice. */
const isOurs = ({ posts: [first] }: Thread): boolean =>
  !!first && (isRelayed(first) || findingIdOf({ ...first, author: "" }, "") !== null);

/** A reply that the connection posted for a member. */
export interface RelayedReply {
  key: string;
  sender: string;
  /** The member's. */
  login: string;
}

const NOBODY = "";

export function digestOf(
  posted: Pick<Conversation, "timeline" | "threads">,
  author: string,
  relayed: RelayedReply[],
): ConversationDigest {
  function asSpoken<Item extends Post>(post: Item): Item {
    const written = { author: post.author.login, body: post.body };
    if (speaksForLogin(written)) return post;
    const login = relayed.find(({ key, sender }) => key === writeKeyOf(written, sender))?.login ?? NOBODY;
    return { ...post, author: { login, canWrite: null } };
  }
  const timeline = posted.timeline.map((item) => ("body" in item ? asSpoken(item) : item));
  const threads = posted.threads.map((thread) => ({ ...thread, posts: thread.posts.map(asSpoken) }));
  const conversation = { timeline, threads };
  const byAuthor = (posts: Post[]): Post[] => posts.filter((post) => loginOf(post) === author.toLowerCase());
  const answersIn = (some: Thread[]): Post[] => byAuthor(some.flatMap(({ posts }) => posts.slice(1)));
  const remarks = byAuthor(timeline.filter((item) => "body" in item));
  const pull = { author, headSha: "", requestedReviewers: [] };
  const reviewers = reviewersOf(conversation, pull);

  const spokeAt = new Map(postsOf(conversation).map((post) => [loginOf(post), timeOf(post)]));
  spokeAt.delete(author.toLowerCase());
  spokeAt.delete(NOBODY);
  const voices = [...spokeAt].map(([login, at]): [string, Voice] => {
    const review = reviewers.find(({ name }) => name.toLowerCase() === login)?.lastReview;
    const own = threads.filter(({ posts }) => posts.some((post) => loginOf(post) === login));
    const answeredAt = latest([...answersIn(own), ...(review ? remarks : [])]);
    return [login, { review: review ? { at: timeOf(review), sha: review.sha } : null, spokeAt: at, answeredAt }];
  });

  const those = (wanted: string): string[] =>
    reviewersOf(posted, pull).flatMap(({ name, state }) => (state === wanted ? name : []));
  return {
    voices: Object.fromEntries(voices),
    appAnsweredAt: latest([...answersIn(threads.filter(isOurs)), ...remarks]),
    standing: {
      approvedBy: those("approved"),
      changesRequestedBy: those("changes_requested"),
      openThreads: threads.filter(({ resolved }) => resolved === false).length,
    },
  };
}
