import { z } from "zod";
import { authenticate, authorize, bearerOf, signedIn } from "@/lib/sample/github/access";
import { notFound, Refusal } from "@/lib/sample/github/replies";
import { isNamed, postNodeId, type StandInState, type Token } from "@/lib/sample/github/state";
import { setResolved, threadsOf, type ReceivedThread } from "@/lib/sample/github/threads";
import { parseBody, type Route } from "./route";

const MAX_PAGE = 100;

const Operation = z.object({ query: z.string(), variables: z.unknown().optional() });
const ThreadsVariables = z.object({
  owner: z.string(),
  name: z.string(),
  number: z.int(),
  after: z.string().nullish(),
});

/** Knows who the caller is, who edited a post, and the three operations on review threads. Only a failed sign-in is anything but a 200. */
export const graphql: Route = {
  method: "POST",
  paths: ["/api/graphql"],
  writes: true,
  handle({ state, request, body }) {
    const caller = signedIn(authenticate(state, bearerOf(request)));
    try {
      return Response.json({ data: execute(state, caller, parseBody(Operation, body)) });
    } catch (error) {
      if (!(error instanceof Refusal)) throw error;
      const type = { 403: "FORBIDDEN", 404: "NOT_FOUND" }[error.status];
      return Response.json({ data: null, errors: [{ type, message: error.message }] });
    }
  },
};

function execute(state: StandInState, caller: Token, { query, variables }: z.infer<typeof Operation>): object {
  if (/^(query)?\{viewer\{login\}\}$/.test(query.replace(/\s/g, ""))) {
    return { viewer: { login: caller.login.replace("[bot]", "") } };
  }
  const mutation = /^mutation\b.*?\b((un)?resolveReviewThread)\(/s.exec(query);
  if (mutation) {
    const { threadId } = parseBody(z.object({ threadId: z.string() }), variables);
    return { [String(mutation[1])]: { thread: resolveThread(state, caller, threadId, !mutation[2]) } };
  }
  if (query.includes("userContentEdits")) {
    const { ids } = parseBody(z.object({ ids: z.array(z.string()).max(MAX_PAGE) }), variables);
    return { nodes: ids.map((id) => editsJson(state, id)) };
  }
  const size = Number(/\breviewThreads\(first: (\d+)/.exec(query)?.[1]);
  if (!(size <= MAX_PAGE)) throw new Refusal(422, `Ask for \`reviewThreads\` with a \`first\` of at most ${MAX_PAGE}.`);
  const reviewThreads = pageOfThreads(state, caller, parseBody(ThreadsVariables, variables), size);
  return { repository: { pullRequest: { reviewThreads } } };
}

function editsJson(state: StandInState, id: string): object {
  const edits = state.repos.flatMap(({ pulls }) => pulls.flatMap((pull) => pull.edits ?? []));
  const nodes = edits
    .filter((edit) => postNodeId(edit.id) === id)
    .map(({ editor }) => {
      return { editor: { __typename: editor.endsWith("[bot]") ? "Bot" : "User", login: editor.replace("[bot]", "") } };
    });
  return { id, userContentEdits: { nodes, pageInfo: { hasNextPage: false } } };
}

function pageOfThreads(
  state: StandInState,
  caller: Token,
  asked: z.infer<typeof ThreadsVariables>,
  size: number,
): object {
  const repo = state.repos.find((candidate) => isNamed(candidate, `${asked.owner}/${asked.name}`));
  const pull = repo?.pulls.find(({ number }) => number === asked.number);
  if (!repo || !pull) throw notFound();
  authorize(caller, repo, ["pull_requests", "read"]);
  const threads = threadsOf(pull);
  const start = Number(asked.after ?? 0);
  return {
    nodes: threads.slice(start, start + size).map(threadJson),
    pageInfo: { hasNextPage: start + size < threads.length, endCursor: String(start + size) },
  };
}

function resolveThread(state: StandInState, caller: Token, threadId: string, resolved: boolean): object {
  for (const repo of state.repos) {
    for (const pull of repo.pulls) {
      const thread = threadsOf(pull).find((candidate) => nodeIdOf(candidate) === threadId);
      if (!thread) continue;
      authorize(caller, repo, ["pull_requests", "write"]);
      authorize(caller, repo, ["contents", "write"]);
      setResolved(pull, thread.id, resolved);
      return threadJson({ ...thread, resolved });
    }
  }
  throw new Refusal(404, `Could not resolve to a node with the global id of '${threadId}'`);
}

function nodeIdOf({ id }: ReceivedThread): string {
  return `PRRT_${id.toString(36)}`;
}

function threadJson(thread: ReceivedThread): object {
  const comments = { nodes: [{ fullDatabaseId: String(thread.id) }] };
  return { id: nodeIdOf(thread), isResolved: thread.resolved, comments };
}
