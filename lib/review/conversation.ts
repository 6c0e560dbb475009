import { z } from "zod";
import { linesSchema } from "./ledger-schema";

// What people have said and done on a pull request. All of its text is untrusted, and a body still holds our hidden
// markers. Nobody's unsubmitted review is in it. Times are ISO strings, and every list has its oldest first.

const participantSchema = z.object({
  login: z.string(),
  /** Whether they may write to the repository. Null when the host would not say, or the post is relayed for someone else. */
  canWrite: z.boolean().nullable(),
});
export type Participant = z.infer<typeof participantSchema>;

const postSchema = z.object({
  id: z.string(),
  author: participantSchema,
  body: z.string(),
  at: z.string(),
  url: z.string(),
});
export type Post = z.infer<typeof postSchema>;

const threadSchema = z.object({
  /** The id of its first post, to which a reply is addressed. */
  id: z.string(),
  /** The id by which the host resolves it. Null when `resolved` is. */
  resolveId: z.string().nullable(),
  /** Null when that could not be read. */
  resolved: z.boolean().nullable(),
  /** The review that started it. */
  reviewId: z.string().nullable(),
  url: z.string(),
  path: z.string(),
  /** At `sha`. Null when it is outdated, or about the whole file. */
  lines: linesSchema.nullable(),
  /** The pull request's head as this was read, which a push may have overtaken. Null when the host did not say. */
  sha: z.string().nullable().default(null),
  /** Its lines have changed since it began. */
  outdated: z.boolean(),
  /** At `originalSha`, the commit that it began on. Null when it is about the whole file. */
  originalLines: linesSchema.nullable(),
  originalSha: z.string(),
  /** The last few lines of the diff that it began on, each with its sign. */
  excerpt: z.string(),
  /** Never empty. */
  posts: z.array(postSchema),
});
export type Thread = z.infer<typeof threadSchema>;

const reviewStateSchema = z.enum(["approved", "changes_requested", "commented", "dismissed"]);
export type ReviewState = z.infer<typeof reviewStateSchema>;

const happening = { id: z.string(), at: z.string(), actor: z.string() };

const timelineItemSchema = z.discriminatedUnion("kind", [
  postSchema.extend({ kind: z.literal("comment") }),
  /** A reply in a thread is no review. `sha` is null when the host has lost that commit. */
  postSchema.extend({ kind: z.literal("review"), state: reviewStateSchema, sha: z.string().nullable() }),
  /** Commits that follow each other. The host does not say when they were pushed, so `at` is only the earliest possible time. */
  z.object({
    ...happening,
    kind: z.literal("push"),
    commits: z.array(z.object({ sha: z.string(), subject: z.string() })),
  }),
  z.object({
    ...happening,
    kind: z.enum(["review_requested", "review_request_removed"]),
    /** A login or a team's name. Null for a team that the connection may not see. */
    reviewer: z.string().nullable(),
    isTeam: z.boolean(),
  }),
  z.object({ ...happening, kind: z.enum(["force_push", "merged", "closed", "reopened", "ready", "draft"]) }),
]);
export type TimelineItem = z.infer<typeof timelineItemSchema>;
export type SubmittedReview = Extract<TimelineItem, { kind: "review" }>;

export const conversationSchema = z.object({
  timeline: z.array(timelineItemSchema),
  threads: z.array(threadSchema),
  /** What could not be read, each in a sentence or two for a person. */
  gaps: z.array(z.string()),
});
export type Conversation = z.infer<typeof conversationSchema>;

export interface Reviewer {
  /** A login, or a team's name. */
  name: string;
  isTeam: boolean;
  /** Their review is asked for now, perhaps again. */
  requested: boolean;
  /** How they stand: a later comment does not take back an approval or a request for changes. Null before any review. */
  state: ReviewState | null;
  /** The review that gave `state` was of another commit than the head. */
  onOlderCommit: boolean;
  /** Their latest review of any kind. */
  lastReview: { sha: string | null; at: string; url: string } | null;
}

interface ReviewedPull {
  author: string;
  headSha: string;
  requestedReviewers: string[];
  requestedTeams?: string[];
}

/** Those who have reviewed, then those who are only asked to. The author is no reviewer. */
export function reviewersOf({ timeline }: Pick<Conversation, "timeline">, pull: ReviewedPull): Reviewer[] {
  const unheard = { requested: true, state: null, onOlderCommit: false, lastReview: null };
  const people = new Map<string, Reviewer>();
  for (const review of timeline) {
    if (review.kind !== "review") continue;
    const { author, state, sha, at, url } = review;
    const key = author.login.toLowerCase();
    if (key === pull.author.toLowerCase()) continue;
    const earlier = people.get(key);
    const stands = state === "commented" && (earlier?.state === "approved" || earlier?.state === "changes_requested");
    people.set(key, {
      name: author.login,
      isTeam: false,
      requested: false,
      state: stands ? earlier.state : state,
      onOlderCommit: stands ? earlier.onOlderCommit : sha !== pull.headSha,
      lastReview: { sha, at, url },
    });
  }
  for (const name of pull.requestedReviewers) {
    const key = name.toLowerCase();
    people.set(key, { ...(people.get(key) ?? { ...unheard, name, isTeam: false }), requested: true });
  }
  return [...people.values(), ...(pull.requestedTeams ?? []).map((name) => ({ ...unheard, name, isTeam: true }))];
}

/** Every comment, review and post in a thread, oldest first. */
export function postsOf({ timeline, threads }: Pick<Conversation, "timeline" | "threads">): Post[] {
  const posts: Post[] = [...timeline.filter((item) => "body" in item), ...threads.flatMap((thread) => thread.posts)];
  return posts.sort((a, b) => Date.parse(a.at) - Date.parse(b.at));
}
