import { z } from "zod";
import type { Lines } from "@/lib/review/finding";
import type {
  CiCheck,
  Posted,
  PostedComment,
  PostedReview,
  PullCommit,
  PullRequestInfo,
  RepositoryIdentity,
  RepositoryInfo,
} from "./types";

const text = z
  .string()
  .nullish()
  .transform((value) => value ?? "");

/** GitHub shows a deleted account as "ghost", and sends null for it. */
export const login = z
  .object({ login: z.string() })
  .nullish()
  .transform((user) => user?.login ?? "ghost");

/** These become links on our pages and arguments to git. */
export const webUrl = z.url({ protocol: /^https?$/ });
const sha = z.string().regex(/^[0-9a-f]{40,64}$/);

export const IssueResponse = z.object({ title: z.string(), body: text });

const Named = z.object({ id: z.int().transform(String), owner: login, name: z.string() });

export const RepositoryResponse = Named.extend({
  private: z.boolean(),
  html_url: webUrl,
  created_at: z.string().optional(),
}).transform(({ id, html_url, created_at, ...repo }): RepositoryInfo => ({
  ...repo,
  hostId: id,
  htmlUrl: html_url,
  createdAt: created_at,
}));

const BaseRepository = Named.transform(({ id, ...repo }): RepositoryIdentity => ({ ...repo, hostId: id }));

export const PullResponse = z
  .object({
    number: z.number(),
    title: z.string(),
    body: text,
    state: z.enum(["open", "closed"]),
    merged_at: z.string().nullish(),
    draft: z.boolean().default(false),
    user: login,
    html_url: webUrl,
    head: z.object({ sha, ref: z.string() }),
    base: z.object({
      ref: z.string(),
      sha: sha.optional().catch(undefined),
      repo: BaseRepository.optional().catch(undefined),
    }),
    requested_reviewers: z.array(login).nullish(),
    requested_teams: z.array(z.object({ slug: z.string() })).nullish(),
    labels: z.array(z.object({ name: z.string() })).default([]),
    created_at: z.string(),
    updated_at: z.string(),
    changed_files: z.number().optional(),
    additions: z.number().default(0),
    deletions: z.number().default(0),
  })
  .transform((pull): PullRequestInfo => ({
    number: pull.number,
    title: pull.title,
    body: pull.body,
    state: pull.merged_at ? "merged" : pull.state,
    draft: pull.draft,
    author: pull.user,
    htmlUrl: pull.html_url,
    headSha: pull.head.sha,
    headRef: pull.head.ref,
    baseRef: pull.base.ref,
    requestedReviewers: pull.requested_reviewers ?? [],
    requestedTeams: pull.requested_teams?.map(({ slug }) => slug) ?? [],
    labels: pull.labels.map((label) => label.name),
    createdAt: pull.created_at,
    updatedAt: pull.updated_at,
    ...(pull.merged_at && { mergedOnto: pull.base.sha }),
    repository: pull.base.repo,
    size:
      pull.changed_files === undefined
        ? undefined
        : { files: pull.changed_files, lines: pull.additions + pull.deletions },
  }));

export const CommitResponse = z
  .object({
    sha,
    author: z.object({ login: z.string().optional() }).nullish(),
    commit: z.object({ message: z.string(), author: z.object({ name: text, date: text }).nullish() }),
  })
  .transform(({ sha, author, commit }): PullCommit => ({
    sha,
    subject: commit.message.split(/\r?\n/, 1)[0] ?? "",
    author: author?.login ?? commit.author?.name ?? "ghost",
    date: commit.author?.date ?? "",
  }));

export const PatchResponse = z
  .object({ filename: z.string(), patch: z.string().nullish() })
  .transform((file) => ({ path: file.filename, patch: file.patch ?? null }));

const CONCLUSIONS: Record<string, CiCheck["state"]> = {
  success: "success",
  neutral: "neutral",
  skipped: "neutral",
  stale: "neutral",
};

export function stateOfConclusion(conclusion: string | null | undefined): CiCheck["state"] {
  return conclusion ? (CONCLUSIONS[conclusion] ?? "failure") : "pending";
}

const CheckRun = z
  .object({
    name: z.string(),
    conclusion: z.string().nullish(),
    html_url: webUrl.nullable().catch(null),
    output: z.object({ title: text, summary: text }).nullish(),
  })
  .transform(({ name, conclusion, html_url, output }): CiCheck => ({
    name,
    state: stateOfConclusion(conclusion),
    summary: output?.title || output?.summary || "",
    url: html_url,
  }));

export const CheckRunsResponse = z.object({ check_runs: z.array(CheckRun) }).transform((page) => page.check_runs);

const CommitStatus = z
  .object({
    context: z.string(),
    state: z.enum(["pending", "success", "failure", "error"]),
    description: text,
    target_url: webUrl.nullable().catch(null),
  })
  .transform((status): CiCheck => ({
    name: status.context,
    state: status.state === "error" ? "failure" : status.state,
    summary: status.description,
    url: status.target_url,
  }));

export const StatusesResponse = z.object({ statuses: z.array(CommitStatus) }).transform((page) => page.statuses);

const Post = z.object({ id: z.number(), node_id: z.string().optional(), user: login, body: text, html_url: webUrl });

function toPosted(post: z.infer<typeof Post>): Posted {
  return { id: post.id, nodeId: post.node_id, author: post.user, body: post.body, htmlUrl: post.html_url };
}

export const CommentResponse = Post.transform(toPosted);

export const ReviewResponse = Post.extend({
  state: z.enum(["APPROVED", "CHANGES_REQUESTED", "COMMENTED", "DISMISSED", "PENDING"]),
}).transform((review): PostedReview => ({ ...toPosted(review), state: review.state }));

const optionalNumber = z.number().nullish();

export const ReviewCommentResponse = Post.extend({
  pull_request_review_id: optionalNumber,
  in_reply_to_id: optionalNumber,
  path: z.string(),
  subject_type: text,
  side: text,
  start_side: text,
  line: optionalNumber,
  start_line: optionalNumber,
  original_line: optionalNumber,
  original_start_line: optionalNumber,
  original_commit_id: text,
}).transform((comment): PostedComment => {
  const side = comment.side === "LEFT" ? "base" : "head";
  const lines = (start?: number | null, end?: number | null): Lines | null => {
    if (!end || comment.subject_type === "file") return null;
    // A range that starts on the other side counts its first line in another file.
    return { side, start: start && comment.start_side === comment.side ? start : end, end };
  };
  return {
    ...toPosted(comment),
    reviewId: comment.pull_request_review_id ?? null,
    replyTo: comment.in_reply_to_id ?? null,
    path: comment.path,
    current: lines(comment.start_line, comment.line),
    original: lines(comment.original_start_line, comment.original_line),
    originalSha: comment.original_commit_id,
  };
});
