import type { Lines } from "@/lib/review/finding";

export type GitHubCredentials =
  { kind: "anonymous" } | { kind: "token"; token: string } | { kind: "app"; appId: string; privateKey: string };

export interface GitHubConfig {
  /** `https://api.github.com`, or `https://HOST/api/v3` for Enterprise Server. */
  apiUrl: string;
  credentials: GitHubCredentials;
}

export interface RepoRef {
  owner: string;
  name: string;
}

export interface PullRef extends RepoRef {
  number: number;
}

/** The host and GitHub's numeric id for a person, which outlasts a change of login. */
export type AccountId = string;

export interface Identity {
  kind: "user" | "app";
  /** As REST shows it on a review: `slug[bot]` for an App. */
  login: string;
}

export interface RepositoryIdentity extends RepoRef {
  /** The host's id for it, which outlasts a rename or a transfer. */
  hostId: string;
}

export interface RepositoryInfo extends RepositoryIdentity {
  createdAt?: string;
  private: boolean;
  htmlUrl: string;
}

export interface PullRequestInfo {
  number: number;
  title: string;
  body: string;
  state: "open" | "closed" | "merged";
  draft: boolean;
  author: string;
  htmlUrl: string;
  headSha: string;
  headRef: string;
  baseRef: string;
  requestedReviewers: string[];
  /** The slugs of teams of the repository's owner. */
  requestedTeams: string[];
  labels: string[];
  createdAt: string;
  updatedAt: string;
  /** GitHub leaves it out of lists. */
  size?: PullSize;
  /** For a merged one, a commit of the base branch from before the merge. */
  mergedOnto?: string;
  /** The repository that GitHub returned. After a rename, its name differs from the one in the request. */
  repository?: RepositoryIdentity;
}

export interface PullSize {
  files: number;
  /** Added and deleted. */
  lines: number;
}

export interface PullCommit {
  sha: string;
  subject: string;
  author: string;
  date: string;
}

/** A check run, a run of an Actions workflow, or a commit status. */
export interface CiCheck {
  name: string;
  state: "pending" | "success" | "failure" | "neutral";
  summary: string;
  url: string | null;
}

export interface CiResults {
  checks: CiCheck[];
  /** Why each source that could not be read was refused. Unless it is empty, a check that is not listed may have failed. */
  unread: string[];
}

export type ReviewEvent = "APPROVE" | "REQUEST_CHANGES" | "COMMENT";

export interface ReviewComment {
  path: string;
  body: string;
  line: number;
  side: "LEFT" | "RIGHT";
  start_line?: number;
  start_side?: "LEFT" | "RIGHT";
}

export interface NewReview {
  commitId: string;
  event: ReviewEvent;
  body: string;
  comments: ReviewComment[];
}

export interface Posted {
  id: number;
  /** Its id in GraphQL. */
  nodeId?: string;
  author: string;
  body: string;
  htmlUrl: string;
}

export interface PostedReview extends Posted {
  state: "APPROVED" | "CHANGES_REQUESTED" | "COMMENTED" | "DISMISSED" | "PENDING";
}

/** An inline comment, or a reply to one. */
export interface PostedComment extends Posted {
  reviewId: number | null;
  /** The comment that starts its thread; null for that one itself. */
  replyTo: number | null;
  path: string;
  /** At the pull request's head. Null once that code has changed, and for a comment on a whole file. */
  current: Lines | null;
  /** At `originalSha`, the commit that it was made on. */
  original: Lines | null;
  originalSha: string;
  /** Its author is known to have write access. Only `readEarlier` asks. */
  byWriter?: boolean;
}

export interface ReviewThread {
  id: string;
  /** The comment that starts it. */
  commentId: number | null;
  resolved: boolean;
}

/** What git needs to fetch a repository. The header travels in git's environment, never in a URL or on disk. */
export interface GitRemote {
  url: string;
  authHeader: string | null;
}
