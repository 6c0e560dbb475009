import { z } from "zod";
import type { RepoRef } from "@/lib/github/types";

const Side = z.enum(["LEFT", "RIGHT"]);

export const Permissions = z.partialRecord(
  z.enum(["metadata", "contents", "pull_requests", "checks", "actions", "statuses", "issues", "members"]),
  z.enum(["read", "write"]),
);
export type Permissions = z.infer<typeof Permissions>;

/** `owner/name` of each repository in reach; null for all. */
const Reach = z.array(z.string()).nullable();

const Token = z.object({
  token: z.string(),
  kind: z.enum(["user", "installation"]),
  login: z.string(),
  permissions: Permissions,
  repos: Reach,
  /** Set for a classic token only. */
  scopes: z.array(z.string()).optional(),
  expiresAt: z.string().optional(),
  /** Set for the token that an App got for a person. */
  refresh: z.object({ token: z.string(), clientId: z.string() }).optional(),
});
export type Token = z.infer<typeof Token>;

const App = z.object({
  id: z.number(),
  slug: z.string(),
  owner: z.string(),
  publicKey: z.string(),
  permissions: Permissions,
  installationId: z.number(),
  repos: Reach,
  tokenLifetimeSeconds: z.number(),
});
export type App = z.infer<typeof App>;

const ReceivedComment = z.object({ id: z.number(), author: z.string(), body: z.string(), createdAt: z.string() });
export type ReceivedComment = z.infer<typeof ReceivedComment>;

const InlineComment = z.object({
  id: z.number(),
  path: z.string(),
  body: z.string(),
  line: z.number(),
  side: Side,
  start_line: z.number().optional(),
  start_side: Side.optional(),
});
export type InlineComment = z.infer<typeof InlineComment>;

const ReceivedReview = ReceivedComment.extend({
  /** As sent; null for a draft. A dismissal changes only `state`. */
  event: z.enum(["APPROVE", "REQUEST_CHANGES", "COMMENT"]).nullable(),
  state: z.enum(["APPROVED", "CHANGES_REQUESTED", "COMMENTED", "DISMISSED", "PENDING"]),
  commitId: z.string(),
  comments: z.array(InlineComment),
  dismissalMessage: z.string().optional(),
});
export type ReceivedReview = z.infer<typeof ReceivedReview>;

/** What the timeline lists beside comments. `pushed` is ours, and places the commits up to `sha`. */
const PullEvent = z.object({
  id: z.number(),
  event: z.enum(["pushed", "head_ref_force_pushed", "review_requested", "merged", "closed", "reopened"]),
  actor: z.string(),
  createdAt: z.string(),
  sha: z.string().optional(),
  reviewer: z.string().optional(),
  team: z.string().optional(),
});
export type PullEvent = z.infer<typeof PullEvent>;

const Pull = z.object({
  number: z.number(),
  title: z.string(),
  body: z.string(),
  state: z.enum(["open", "closed", "merged"]),
  draft: z.boolean(),
  author: z.string(),
  headRef: z.string(),
  /** The branch is the author's own, and only `refs/pull/N/head` leads to it. */
  fork: z.boolean(),
  baseRef: z.string(),
  /** The base's tip just before the merge, which keeps a merged pull request's diff from turning empty. */
  mergedOnto: z.string().optional(),
  /** Every head it has had: a review may name one that was force-pushed away. */
  heads: z.array(z.string()),
  labels: z.array(z.string()),
  requestedReviewers: z.array(z.string()),
  requestedTeams: z.array(z.string()).optional(),
  createdAt: z.string(),
  updatedAt: z.string(),
  patchOverrides: z.array(z.object({ path: z.string(), patch: z.string().nullable() })),
  reviews: z.array(ReceivedReview),
  issueComments: z.array(ReceivedComment),
  /** To inline comments. The API lists an empty review for each, under `reviewId`. */
  replies: z
    .array(ReceivedComment.extend({ replyTo: z.number(), reviewId: z.number(), commitId: z.string() }))
    .default([]),
  /** The id of the comment that starts each. */
  resolvedThreads: z.array(z.number()).default([]),
  events: z.array(PullEvent).optional(),
  /** Who has changed the text of which review or comment. */
  edits: z.array(z.object({ id: z.number(), editor: z.string() })).optional(),
});
export type Pull = z.infer<typeof Pull>;

const Check = z.object({
  sha: z.string(),
  kind: z.enum(["check-run", "status"]),
  name: z.string(),
  state: z.enum(["pending", "success", "failure", "neutral"]),
  summary: z.string(),
  url: z.string().nullable(),
});
export type Check = z.infer<typeof Check>;

/** One that an App reported through the API. */
const CheckRun = z.object({
  id: z.number(),
  app: z.string(),
  name: z.string(),
  sha: z.string(),
  externalId: z.string(),
  conclusion: z.string().nullable(),
  title: z.string(),
  summary: z.string(),
  detailsUrl: z.string().nullable(),
});
export type CheckRun = z.infer<typeof CheckRun>;

const RepoRole = z.enum(["admin", "maintain", "write", "triage", "read"]);
export type RepoRole = z.infer<typeof RepoRole>;

const Repo = z.object({
  id: z.number(),
  owner: z.string(),
  name: z.string(),
  /** Each `owner/name` that redirects to it, unless another has taken that. */
  formerNames: z.array(z.string()).default([]),
  createdAt: z.string().optional(),
  private: z.boolean(),
  defaultBranch: z.string(),
  /** Dates the next commit, so that the same steps always give the same SHAs. */
  commitsMade: z.number(),
  pulls: z.array(Pull),
  checks: z.array(Check),
  checkRuns: z.array(CheckRun).default([]),
  /** By login, in lower case. */
  roles: z.record(z.string(), RepoRole).default({}),
  labelEvents: z
    .array(ReceivedComment.omit({ body: true }).extend({ number: z.number(), label: z.string() }))
    .default([]),
  /** `to` is a comment's id, or a pull request's number. */
  reactions: z.array(z.object({ to: z.number(), author: z.string(), content: z.string() })).default([]),
  issues: z.array(z.object({ number: z.number(), title: z.string(), body: z.string() })).default([]),
});
export type Repo = z.infer<typeof Repo>;

const Person = z.object({
  id: z.number(),
  login: z.string(),
  organizations: z.record(z.string(), z.enum(["active", "pending"])).optional(),
  /** Each as `organization/slug`, in lower case. */
  teams: z.array(z.string()).optional(),
});
export type Person = z.infer<typeof Person>;

const OAuthClient = z.object({
  clientId: z.string(),
  clientSecret: z.string(),
  callbackUrl: z.string(),
  /** Set for the client of an App that was made from a manifest. */
  app: z.object({ id: z.number(), isPublic: z.boolean() }).optional(),
  /** Those given out and not yet exchanged. */
  codes: z.array(
    z.object({ code: z.string(), login: z.string(), scopes: z.array(z.string()), challenge: z.string().nullable() }),
  ),
});

/** Everything but the git objects. It holds no port and no path, so any process can serve it. */
export const StandInState = z.object({
  lastId: z.number().default(1000),
  tokens: z.array(Token).default([]),
  apps: z.array(App).default([]),
  /** Confirmed by a person, and not yet converted into Apps. */
  manifests: z
    .array(
      App.pick({ slug: true, owner: true, permissions: true }).extend({
        code: z.string(),
        hasWebhook: z.boolean(),
        callbackUrl: z.string().optional(),
        isPublic: z.boolean().default(false),
        expiresMs: z.number(),
      }),
    )
    .default([]),
  repos: z.array(Repo).default([]),
  people: z.array(Person).default([]),
  oauthClients: z.array(OAuthClient).default([]),
});
export type StandInState = z.infer<typeof StandInState>;

export function nextId(state: StandInState): number {
  return ++state.lastId;
}

/** Adds to the timeline. The pull request's author is the actor unless another is named. */
export function addEvent(state: StandInState, pull: Pull, event: Pick<PullEvent, "event"> & Partial<PullEvent>): void {
  pull.updatedAt = timestamp();
  (pull.events ??= []).push({ id: nextId(state), actor: pull.author, createdAt: pull.updatedAt, ...event });
}

export function isNamed(repo: RepoRef, fullName: string): boolean {
  return `${repo.owner}/${repo.name}`.toLowerCase() === fullName.toLowerCase();
}

export function reaches(holder: Token | App, repo: RepoRef): boolean {
  return holder.repos?.some((fullName) => isNamed(repo, fullName)) ?? true;
}

/** GitHub's timestamps have no fraction of a second. */
export function timestamp(ms: number = Date.now()): string {
  return new Date(ms).toISOString().replace(/\.\d+/, "");
}

/** Reviews and comments of every kind take their ids from one sequence. */
export function postNodeId(id: number): string {
  return `POST_${id}`;
}
