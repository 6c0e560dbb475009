import type { Conversation } from "@/lib/review/conversation";
import type { ActivityCalls } from "./activity";
import type { BotCalls } from "./bot-calls";
import type { CheckRunCalls } from "./check-runs";
import type { PullBranchCalls } from "./pull-branch";
import type { PullCreationCalls } from "./pull-creation";
import type { RateLimit, Resource } from "./rate-limit";
import type {
  AccountId,
  CiResults,
  GitRemote,
  Identity,
  NewReview,
  Posted,
  PostedComment,
  PostedReview,
  PullCommit,
  PullRef,
  PullRequestInfo,
  RepoRef,
  RepositoryInfo,
  ReviewThread,
} from "./types";

/** Every method throws `GitHubError`. Reads retry temporary failures; a write is sent once and never retried here. */
export interface GitHub extends ActivityCalls, BotCalls, CheckRunCalls, PullBranchCalls, PullCreationCalls {
  /** Who writes are posted as; null when anonymous. */
  identity(): Promise<Identity | null>;
  /** What GitHub last said of the limit that calls about `repo` count against. It sends no request. */
  rateLimit(repo: RepoRef, resource: Resource): RateLimit | null;
  /** A former name leads to it too, until another repository takes that name. */
  getRepository(repo: RepoRef): Promise<RepositoryInfo>;
  getRepositoryById(hostId: string): Promise<RepositoryInfo>;
  /** Those of `people` who are in it. Throws unless the connection may see its private members too. */
  membersAmong(organization: string, people: AccountId[]): Promise<Set<AccountId>>;
  /** Their logins, with those of its child teams. Needs "Members: read". */
  listTeamMembers(organization: string, slug: string): Promise<string[]>;
  gitRemote(repo: RepoRef): Promise<GitRemote>;
  /** Null when nothing changed since `etag`, which is opaque and covers every page. */
  listOpenPulls(repo: RepoRef, etag: string | null): Promise<{ pulls: PullRequestInfo[]; etag: string | null } | null>;
  getPull(pull: PullRef): Promise<PullRequestInfo>;
  /** A pull request is an issue too. */
  getIssue(repo: RepoRef, number: number): Promise<{ title: string; body: string }>;
  listCommits(pull: PullRef): Promise<PullCommit[]>;
  listChecks(repo: RepoRef, sha: string): Promise<CiResults>;
  /** GitHub's own patches. A file with none takes no comment. Null when GitHub cannot make the diff, as for a huge one. */
  listPatches(pull: PullRef): Promise<{ path: string; patch: string | null }[] | null>;
  listReviews(pull: PullRef): Promise<PostedReview[]>;
  listIssueComments(pull: PullRef): Promise<Posted[]>;
  listReviewComments(pull: PullRef): Promise<PostedComment[]>;
  /** Throws unless all of its text could be read. What else could not be read is in its `gaps`. */
  readConversation(pull: PullRef): Promise<Conversation>;
  listThreads(pull: PullRef): Promise<ReviewThread[]>;
  /** Who has edited each of these posts, by its `nodeId`. One that is gone, or has too many edits to list, is left out. */
  listEditors(pull: PullRef, nodeIds: string[]): Promise<Map<string, string[]>>;
  createReview(pull: PullRef, review: NewReview): Promise<PostedReview>;
  dismissReview(pull: PullRef, reviewId: number, message: string): Promise<void>;
  createIssueComment(pull: PullRef, body: string): Promise<Posted>;
  /** `commentId` must start its thread. */
  replyToComment(pull: PullRef, commentId: number, body: string): Promise<Posted>;
  /** Needs "Contents: write". */
  setThreadResolved(pull: PullRef, threadId: string, resolved: boolean): Promise<void>;
}
