import type { Participant, Post, Thread, TimelineItem } from "@/lib/review/conversation";
import { isRelayed } from "@/lib/review/publish/authorship";
import { groupBy } from "@/lib/util/collections";
import { PLAIN_EVENTS, type DatedInlineComment, type DatedReview, type TimelineEvent } from "./conversation-responses";
import type { Posted, ReviewThread } from "./types";

const EXCERPT_LINES = { atLeast: 4, atMost: 12 };
const STATES = {
  APPROVED: "approved",
  CHANGES_REQUESTED: "changes_requested",
  COMMENTED: "commented",
  DISMISSED: "dismissed",
} as const;

type ParticipantOf = (login: string) => Participant;

function toPost({ id, author, body, htmlUrl }: Posted, at: string, participantOf: ParticipantOf): Post {
  const participant = isRelayed({ body }) ? { login: author, canWrite: null } : participantOf(author);
  return { id: String(id), author: participant, body, at, url: htmlUrl };
}

export function toThreads(
  comments: DatedInlineComment[],
  states: ReviewThread[],
  participantOf: ParticipantOf,
): Thread[] {
  const grouped = groupBy(
    comments.toSorted((a, b) => Date.parse(a.created_at) - Date.parse(b.created_at) || a.id - b.id),
    ({ id, replyTo }) => replyTo ?? id,
  );
  const stateOf = new Map(states.map((state) => [state.commentId, state]));
  return [...grouped.values()].flatMap((posts): Thread[] => {
    const [first] = posts;
    if (!first) return [];
    const { id, reviewId, htmlUrl, path, current, original, originalSha } = first;
    const span = original ? original.end - original.start + 1 : 0;
    const hunk = original && first.diff_hunk ? first.diff_hunk.split(/\r?\n/).slice(1) : [];
    return [
      {
        id: String(id),
        resolveId: stateOf.get(id)?.id ?? null,
        resolved: stateOf.get(id)?.resolved ?? null,
        reviewId: reviewId === null ? null : String(reviewId),
        url: htmlUrl,
        path,
        lines: current,
        sha: (current && first.commit_id) ?? null,
        outdated: original !== null && current === null,
        originalLines: original,
        originalSha,
        excerpt: hunk.slice(-Math.min(Math.max(span, EXCERPT_LINES.atLeast), EXCERPT_LINES.atMost)).join("\n"),
        posts: posts.map((post) => toPost(post, post.created_at, participantOf)),
      },
    ];
  });
}

function toItem(event: TimelineEvent, participantOf: ParticipantOf): TimelineItem {
  if (event.event === "commented") return { kind: "comment", ...toPost(event, event.created_at, participantOf) };
  if (event.event === "committed") {
    const { sha, message, author, committer } = event;
    const commits = [{ sha, subject: message.split(/\r?\n/, 1)[0] ?? "" }];
    return { kind: "push", id: sha, at: committer.date, actor: author.name, commits };
  }
  const done = { id: String(event.id), at: event.created_at, actor: event.actor };
  switch (event.event) {
    case "review_requested":
    case "review_request_removed": {
      const reviewer = event.requested_reviewer?.login ?? event.requested_team?.slug ?? null;
      return { ...done, kind: event.event, reviewer, isTeam: !event.requested_reviewer };
    }
    default:
      return { ...done, kind: PLAIN_EVENTS[event.event] };
  }
}

export function toTimeline(
  events: TimelineEvent[],
  reviews: DatedReview[],
  threads: Thread[],
  participantOf: ParticipantOf,
): TimelineItem[] {
  const items: TimelineItem[] = [];
  for (const event of events) {
    const item = toItem(event, participantOf);
    // GitHub also reports a merge as a closing.
    if (item.kind === "closed" && items.some(({ kind }) => kind === "merged")) continue;
    // A commit carries its author's clock, and cannot have arrived before what GitHub lists ahead of it.
    const before = items.at(-1)?.at ?? item.at;
    items.push(item.kind === "push" && Date.parse(item.at) < Date.parse(before) ? { ...item, at: before } : item);
  }

  const startsThread = new Set(threads.map(({ reviewId }) => reviewId));
  for (const review of reviews) {
    const { state, body, id, submitted_at, commit_id } = review;
    // GitHub wraps each reply in an empty review.
    const isReply = state === "COMMENTED" && body === "" && !startsThread.has(String(id));
    if (state === "PENDING" || !submitted_at || isReply) continue;
    const post = toPost(review, submitted_at, participantOf);
    // Times are in whole seconds. Within one, a review stands before the push that followed its commit.
    const own = items.findIndex((item) => item.kind === "push" && item.id === commit_id);
    const next = own < 0 ? -1 : items.findIndex(({ kind }, index) => kind === "push" && index > own);
    const item: TimelineItem = { kind: "review", ...post, state: STATES[state], sha: commit_id ?? null };
    items.splice(next < 0 ? items.length : next, 0, item);
  }
  return joinPushes(items.sort((a, b) => Date.parse(a.at) - Date.parse(b.at)));
}

function joinPushes(items: TimelineItem[]): TimelineItem[] {
  const joined: TimelineItem[] = [];
  for (const item of items) {
    const last = joined.at(-1);
    if (item.kind === "push" && last?.kind === "push" && last.actor === item.actor)
      joined[joined.length - 1] = { ...last, at: item.at, commits: [...last.commits, ...item.commits] };
    else joined.push(item);
  }
  return joined;
}
