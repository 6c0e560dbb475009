import {
  Eye,
  EyeOff,
  GitCommitHorizontal,
  GitCompareArrows,
  GitMerge,
  GitPullRequest,
  GitPullRequestClosed,
  GitPullRequestDraft,
  MessageSquare,
  type LucideIcon,
} from "lucide-react";
import type { ReactNode } from "react";
import { usePull } from "@/components/pull/pull-context";
import { Badge } from "@/components/ui/badge";
import { Fold } from "@/components/ui/fold";
import { RelativeTime } from "@/components/ui/relative-time";
import type { Post, SubmittedReview, TimelineItem } from "@/lib/review/conversation";
import { withoutMarkers, writeKeyOf } from "@/lib/review/publish/markers";
import type { ThreadView } from "@/lib/services/conversation/get-pull-conversation";
import { plural, shortSha } from "@/lib/util/format";
import { PostBody, PostHeader } from "./post";
import { REVIEW_STATES } from "./review-states";
import { ThreadCard } from "./thread-card";

const LONG_POST_CHARACTERS = 400;
const SUBJECTS_SHOWN = 3;

type Happening = Exclude<TimelineItem, Post>;

const ICONS: Record<TimelineItem["kind"], LucideIcon> = {
  comment: MessageSquare,
  review: Eye,
  push: GitCommitHorizontal,
  force_push: GitCompareArrows,
  review_requested: Eye,
  review_request_removed: EyeOff,
  merged: GitMerge,
  closed: GitPullRequestClosed,
  reopened: GitPullRequest,
  ready: GitPullRequest,
  draft: GitPullRequestDraft,
};

function wordsFor(item: Happening): string {
  switch (item.kind) {
    case "push":
      return `added ${plural(item.commits.length, "commit")}`;
    case "review_requested":
    case "review_request_removed": {
      const whom =
        item.reviewer === null
          ? "a team that this connection may not see"
          : item.isTeam
            ? `the team ${item.reviewer}`
            : item.reviewer;
      return item.kind === "review_requested"
        ? `requested a review from ${whom}`
        : `removed the review request for ${whom}`;
    }
    case "force_push":
      return "force-pushed";
    case "merged":
    case "closed":
    case "reopened":
      return `${item.kind} this`;
    case "ready":
      return "marked this ready for review";
    case "draft":
      return "made this a draft";
  }
}

/** `threads` are those that a review started. */
export function TimelineEntry({ item, threads }: { item: TimelineItem; threads: ThreadView[] }): ReactNode {
  const Icon = ICONS[item.kind];
  return (
    <li className="flex gap-2.5">
      <Icon aria-hidden className="mt-[5px] size-3.5 shrink-0 text-muted" />
      <div className="flex min-w-0 flex-1 flex-col gap-1">
        {"body" in item ? (
          <>
            <PostHeader post={item}>{item.kind === "review" && <ReviewBadge {...item} />}</PostHeader>
            <FoldedIfOurs post={item} />
            <TimelineThreads threads={threads} />
          </>
        ) : (
          <HappeningLine item={item} />
        )}
      </div>
    </li>
  );
}

/** A finding that nobody has answered says nothing that the Review tab does not, and is folded. */
export function TimelineThreads({ threads }: { threads: ThreadView[] }): ReactNode {
  return threads.map((thread) => {
    const isUnanswered = thread.findingId !== null && thread.posts.length === 1;
    return (
      <ThreadCard key={`${thread.id} ${isUnanswered}`} thread={thread} startsFolded={isUnanswered} className="mt-1" />
    );
  });
}

function ReviewBadge({ state, sha }: SubmittedReview): ReactNode {
  const { label, ...look } = REVIEW_STATES[state];
  const isOlder = sha !== usePull().pull.headSha;
  return (
    <>
      <Badge {...look}>{label}</Badge>
      {isOlder && <span className="text-xs text-muted">on an older commit{sha && `, ${shortSha(sha)}`}</span>}
    </>
  );
}

/** A person's own message comes first in a review that they publish from here, so the first paragraph stays in view. */
function FoldedIfOurs({ post }: { post: Post }): ReactNode {
  const text = withoutMarkers(post.body).trim();
  const isOurs = writeKeyOf({ author: post.author.login, body: post.body }, post.author.login) !== null;
  const end = text.search(/\n\s*\n/);
  const opening = text.slice(0, end);
  if (!isOurs || text.length <= LONG_POST_CHARACTERS || end < 0) return <PostBody post={post} />;
  // A code block or a fold may go on past a blank line.
  const start = /```|~~~|</.test(opening) ? 0 : end;
  return (
    <>
      <PostBody post={{ ...post, body: text.slice(0, start) }} />
      <Fold summary={start === 0 ? "What was published" : "The rest of what was published"}>
        <PostBody post={{ ...post, body: text.slice(start) }} />
      </Fold>
    </>
  );
}

function HappeningLine({ item }: { item: Happening }): ReactNode {
  return (
    <>
      <p className="leading-6 wrap-anywhere text-muted">
        <span className="font-medium text-fg">{item.actor}</span> {wordsFor(item)}{" "}
        <RelativeTime date={item.at} className="ml-1 text-xs" />
      </p>
      {item.kind === "push" &&
        item.commits.length <= SUBJECTS_SHOWN &&
        item.commits.map(({ sha, subject }) => (
          <p key={sha} className="truncate text-xs text-muted">
            <span className="mr-1 font-mono">{shortSha(sha)}</span> {subject}
          </p>
        ))}
    </>
  );
}
