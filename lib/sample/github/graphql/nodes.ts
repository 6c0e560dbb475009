import { Refusal } from "@/lib/sample/github/replies";
import { postNodeId, type Pull } from "@/lib/sample/github/state";
import { threadsOf, type ReceivedThread } from "@/lib/sample/github/threads";

// The objects of `schema.ts`. A field that takes arguments is a function, which the executor calls if it is asked for.

const MAX_PAGE = 100;

export interface Node {
  __typename: string;
  id: string;
  [field: string]: unknown;
}

/** A list that is read in pages. GitHub wants to be told their size. */
function connection<T>(items: T[], toNode: (item: T) => object): (page: { first?: number; after?: string }) => object {
  return ({ first, after }) => {
    if (!first || first < 0 || first > MAX_PAGE) {
      throw new Refusal(422, `You must provide a \`first\` value of at most ${MAX_PAGE} to paginate a connection.`);
    }
    const start = Number(after ?? 0);
    const nodes = items.slice(start, start + first).map(toNode);
    const end = start + nodes.length;
    return { nodes, pageInfo: { hasNextPage: end < items.length, endCursor: nodes.length > 0 ? String(end) : null } };
  };
}

/** Unlike REST, GraphQL leaves `[bot]` off an App's login. */
export function actorNode(login: string): object {
  return { __typename: login.endsWith("[bot]") ? "Bot" : "User", login: login.replace("[bot]", "") };
}

export function pullNode(pull: Pull): object {
  return { reviewThreads: connection(threadsOf(pull), (thread) => threadNode(pull, thread)) };
}

export function threadNodeId({ id }: ReceivedThread): string {
  return `PRRT_${id.toString(36)}`;
}

export function threadNode(pull: Pull, thread: ReceivedThread): Node {
  return {
    __typename: "PullRequestReviewThread",
    id: threadNodeId(thread),
    isResolved: thread.resolved,
    comments: connection([thread, ...thread.replies], ({ id }) => postNode(pull, "PullRequestReviewComment", id)),
  };
}

function postNode(pull: Pull, __typename: string, id: number): Node {
  const edits = pull.edits?.filter((edit) => edit.id === id) ?? [];
  return {
    __typename,
    id: postNodeId(id),
    fullDatabaseId: String(id),
    userContentEdits: connection(edits, ({ editor }) => ({ editor: actorNode(editor) })),
  };
}

/** All on a pull request that can be looked up by its id. */
export function nodesOf(pull: Pull): Node[] {
  const reviewIds = [...pull.reviews.map(({ id }) => id), ...pull.replies.map(({ reviewId }) => reviewId)];
  const inline = [...pull.reviews.flatMap(({ comments }) => comments), ...pull.replies];
  return [
    ...reviewIds.map((id) => postNode(pull, "PullRequestReview", id)),
    ...inline.map(({ id }) => postNode(pull, "PullRequestReviewComment", id)),
    ...pull.issueComments.map(({ id }) => postNode(pull, "IssueComment", id)),
    ...threadsOf(pull).map((thread) => threadNode(pull, thread)),
  ];
}
