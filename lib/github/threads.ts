import { z } from "zod";
import { inBatches } from "@/lib/util/collections";
import type { GitHub } from "./github";
import { GitHubError, type GitHubFault } from "./github-error";
import { graphqlUrlOf } from "./github-url";
import { formatPullRef } from "./references";
import type { RepoClient } from "./repo-client";
import type { Call } from "./transport";
import type { ReviewThread } from "./types";

const THREADS = `query($owner: String!, $name: String!, $number: Int!, $after: String) {
  repository(owner: $owner, name: $name) {
    pullRequest(number: $number) {
      reviewThreads(first: 100, after: $after) {
        nodes { id isResolved comments(first: 1) { nodes { fullDatabaseId } } }
        pageInfo { hasNextPage endCursor }
      }
    }
  }
}`;

const Thread = z
  .object({
    id: z.string(),
    isResolved: z.boolean(),
    comments: z.object({ nodes: z.array(z.object({ fullDatabaseId: z.coerce.number() })) }),
  })
  .transform(({ id, isResolved, comments }): ReviewThread => {
    return { id, resolved: isResolved, commentId: comments.nodes[0]?.fullDatabaseId ?? null };
  });

const ThreadPage = z.object({
  nodes: z.array(Thread),
  pageInfo: z.object({ hasNextPage: z.boolean(), endCursor: z.string().nullable() }),
});

const ThreadsResponse = z
  .object({ repository: z.object({ pullRequest: z.object({ reviewThreads: ThreadPage }) }) })
  .transform(({ repository }) => repository.pullRequest.reviewThreads);

const PAGE = 100;

const EDITS = `query($ids: [ID!]!) {
  nodes(ids: $ids) {
    id
    ... on Comment { userContentEdits(first: ${PAGE}) { nodes { editor { __typename login } } pageInfo { hasNextPage } } }
  }
}`;

/** As REST names them: GraphQL leaves `[bot]` off an App's login, and gives null for a deleted account. */
const Editor = z
  .object({ __typename: z.string(), login: z.string() })
  .nullable()
  .transform((editor) => (editor ? `${editor.login}${editor.__typename === "Bot" ? "[bot]" : ""}` : "ghost"));

const Edits = z.object({
  nodes: z.array(z.object({ editor: Editor })),
  pageInfo: z.object({ hasNextPage: z.boolean() }),
});

const EditsResponse = z.object({
  nodes: z.array(z.object({ id: z.string(), userContentEdits: Edits.nullable() }).nullable()),
});

const Envelope = z.object({
  data: z.unknown().optional(),
  errors: z
    .array(z.object({ type: z.string().optional(), message: z.string(), path: z.array(z.unknown()).nullish() }))
    .default([]),
});

const FAULTS: Record<string, GitHubFault> = {
  FORBIDDEN: "permission",
  INSUFFICIENT_SCOPES: "permission",
  RATE_LIMITED: "rate_limited",
  RATE_LIMIT: "rate_limited",
};
const RATE_LIMIT_WAIT_MS = 60_000;

/** REST knows nothing of threads, or of who edited a post, so these go through GraphQL. */
export function threadCalls(
  client: RepoClient,
  apiUrl: string,
): Pick<GitHub, "listThreads" | "listEditors" | "setThreadResolved"> {
  function graphql<T>(action: string, query: string, variables: object, data: z.ZodType<T>): Call<T> {
    // GraphQL errors come inside a 200. Throwing them while parsing makes them reach the caller like REST errors.
    const schema = Envelope.transform(({ data, errors }) => {
      // A post that was deleted a moment ago is a null among `nodes`, and an error beside them.
      const error = errors.find(({ type, path }) => type !== "NOT_FOUND" || path?.[0] !== "nodes");
      if (!error) return data;
      const fault = FAULTS[error.type ?? ""] ?? "refused";
      const retryAfterMs = fault === "rate_limited" ? RATE_LIMIT_WAIT_MS : undefined;
      throw new GitHubError(fault, `GitHub refused to ${action}: ${error.message.replace(/\.$/, "")}.`, {
        retryAfterMs,
      });
    }).pipe(data);
    return { action, method: "POST", url: graphqlUrlOf(apiUrl), body: { query, variables }, schema };
  }

  return {
    async listThreads(pull) {
      const action = `list the threads of ${formatPullRef(pull)}`;
      const threads: ReviewThread[] = [];
      const cursors: (string | null)[] = [null];
      for (const after of cursors) {
        const variables = { owner: pull.owner, name: pull.name, number: pull.number, after };
        const { nodes, pageInfo } = await client.get(pull, graphql(action, THREADS, variables, ThreadsResponse));
        threads.push(...nodes);
        if (pageInfo.hasNextPage && !cursors.includes(pageInfo.endCursor)) cursors.push(pageInfo.endCursor);
      }
      return threads;
    },

    async listEditors(pull, nodeIds) {
      const action = `list the edits on ${formatPullRef(pull)}`;
      const editors = new Map<string, string[]>();
      for (const ids of inBatches(nodeIds, PAGE)) {
        for (const post of (await client.get(pull, graphql(action, EDITS, { ids }, EditsResponse))).nodes) {
          if (!post || post.userContentEdits?.pageInfo.hasNextPage) continue;
          editors.set(post.id, post.userContentEdits?.nodes.map(({ editor }) => editor) ?? []);
        }
      }
      return editors;
    },

    async setThreadResolved(pull, threadId, resolved) {
      const verb = resolved ? "resolve" : "unresolve";
      const mutation = `mutation($threadId: ID!) { ${verb}ReviewThread(input: { threadId: $threadId }) { thread { id } } }`;
      await client.write(
        pull,
        graphql(`${verb} a thread on ${formatPullRef(pull)}`, mutation, { threadId }, z.object({})),
      );
    },
  };
}
