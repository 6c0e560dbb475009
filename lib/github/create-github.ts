import { z } from "zod";
import { readAccount } from "./account";
import { activityCalls } from "./activity";
import { botCalls } from "./bot-calls";
import { checkRunCalls } from "./check-runs";
import { conversationCalls } from "./conversation";
import type { GitHub } from "./github";
import { GitHubError } from "./github-error";
import { webUrlOf } from "./github-url";
import { listChecks } from "./list-checks";
import { readMembersAmong, readTeamMembers } from "./organization-members";
import { issuePath, pullPath, repoPath, repoSlug } from "./paths";
import { personalTokens, replacingToken, type PersonalToken } from "./personal-token";
import { pullBranchCalls } from "./pull-branch";
import { pullCreationCalls } from "./pull-creation";
import { formatPullRef, formatRepoRef } from "./references";
import { createRepoClient } from "./repo-client";
import { repositoryCalls } from "./repository-calls";
import {
  CommentResponse,
  CommitResponse,
  IssueResponse,
  PatchResponse,
  PullResponse,
  ReviewCommentResponse,
  ReviewResponse,
} from "./responses";
import { threadCalls } from "./threads";
import { createTokens } from "./tokens";
import { createTransport } from "./transport";
import type { GitHubConfig, Identity, PullRef } from "./types";

const READ = "Pull requests: read";
const WRITE = "Pull requests: write";

/** Does no I/O and never throws: a bad key shows at the first call. Keep the result, which caches App tokens. */
export function createGitHub(config: GitHubConfig, personal?: PersonalToken): GitHub {
  const transport = personal ? replacingToken(createTransport(config), personal) : createTransport(config);
  const tokens = personal ? personalTokens(personal) : createTokens(config.credentials, transport);
  const client = createRepoClient(transport, tokens);
  const bot = botCalls(client);
  const threads = threadCalls(client, config.apiUrl);
  let identity: Identity | null = null;

  function listOf<T>(pull: PullRef, what: string, url: string, item: z.ZodType<T>): Promise<T[]> {
    const action = `list the ${what} of ${formatPullRef(pull)}`;
    return client.list(pull, { action, permission: READ, url, schema: z.array(item) });
  }

  return {
    ...activityCalls(client),
    ...bot,
    ...checkRunCalls(client),
    ...pullBranchCalls(client),
    ...pullCreationCalls(client),
    ...repositoryCalls(config, transport, tokens, client),
    ...threads,
    ...conversationCalls(client, { ...bot, ...threads }, config.credentials.kind === "anonymous"),

    rateLimit: client.rateLimit,

    async identity() {
      const token = await tokens.forAccount();
      if (token) identity ??= (await readAccount(config, transport, token)).identity;
      return identity;
    },

    listTeamMembers: (organization, slug) => readTeamMembers(transport, tokens, organization, slug),
    membersAmong: (organization, people) => readMembersAmong(config, transport, tokens, organization, people),

    async gitRemote(repo) {
      const token = await tokens.forRepo(repo);
      return {
        // Never the API's `clone_url`: the token may go to the configured host only.
        url: `${webUrlOf(config.apiUrl)}${repoSlug(repo)}.git`,
        authHeader: token && `Authorization: Basic ${Buffer.from(`x-access-token:${token}`).toString("base64")}`,
      };
    },

    async listOpenPulls(repo, etag) {
      const action = `list the pull requests of ${formatRepoRef(repo)}`;
      const call = {
        action,
        permission: READ,
        url: `${repoPath(repo)}/pulls?state=open`,
        schema: z.array(PullResponse),
      };
      const listing = await client.listIfChanged(repo, call, etag);
      if (!listing) return null;
      // Removes duplicates: a pull request that is opened while we page pushes another onto the next page.
      const byNumber = new Map(listing.items.map((pull) => [pull.number, pull]));
      return { pulls: [...byNumber.values()], etag: listing.etag };
    },

    getPull: (pull) =>
      client.get(pull, {
        action: `read pull request ${formatPullRef(pull)}`,
        permission: READ,
        url: pullPath(pull),
        schema: PullResponse,
      }),

    getIssue: (repo, number) =>
      client.get(repo, {
        action: `read issue ${formatPullRef({ ...repo, number })}`,
        permission: "Issues: read",
        url: issuePath({ ...repo, number }),
        schema: IssueResponse,
      }),

    listChecks: (repo, sha) => listChecks(client, repo, sha),
    listCommits: (pull) => listOf(pull, "commits", `${pullPath(pull)}/commits`, CommitResponse),
    listPatches: (pull) =>
      listOf(pull, "files", `${pullPath(pull)}/files`, PatchResponse).catch((error: unknown) => {
        if (error instanceof GitHubError && error.fault === "refused" && /\bdiff\b/.test(error.message)) return null;
        throw error;
      }),
    listReviews: (pull) => listOf(pull, "reviews", `${pullPath(pull)}/reviews`, ReviewResponse),
    listIssueComments: (pull) => listOf(pull, "comments", `${issuePath(pull)}/comments`, CommentResponse),
    listReviewComments: (pull) => listOf(pull, "inline comments", `${pullPath(pull)}/comments`, ReviewCommentResponse),

    createReview: (pull, { commitId, event, body, comments }) =>
      client.write(pull, {
        action: `post a review on ${formatPullRef(pull)}`,
        permission: WRITE,
        method: "POST",
        anchored: comments.length > 0,
        url: `${pullPath(pull)}/reviews`,
        body: {
          commit_id: commitId,
          event,
          body,
          // Any other key on a comment fails the whole review.
          comments: comments.map(({ path, body, line, side, start_line, start_side }) => {
            return { path, body, line, side, start_line, start_side };
          }),
        },
        schema: ReviewResponse,
      }),

    async dismissReview(pull, reviewId, message) {
      await client.write(pull, {
        action: `dismiss a review on ${formatPullRef(pull)}`,
        permission: WRITE,
        method: "PUT",
        url: `${pullPath(pull)}/reviews/${reviewId}/dismissals`,
        body: { message },
        schema: ReviewResponse,
      });
    },

    replyToComment: (pull, commentId, body) =>
      client.write(pull, {
        action: `reply to a comment on ${formatPullRef(pull)}`,
        permission: WRITE,
        whenMissing: "GitHub says that the comment does not exist. It may have been deleted.",
        method: "POST",
        url: `${pullPath(pull)}/comments/${commentId}/replies`,
        body: { body },
        schema: CommentResponse,
      }),

    createIssueComment: (pull, body) =>
      client.write(pull, {
        action: `comment on ${formatPullRef(pull)}`,
        permission: WRITE,
        method: "POST",
        url: `${issuePath(pull)}/comments`,
        body: { body },
        schema: CommentResponse,
      }),
  };
}
