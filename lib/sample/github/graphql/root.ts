import { authorize } from "@/lib/sample/github/access";
import { Refusal } from "@/lib/sample/github/replies";
import { isNamed, type StandInState, type Token } from "@/lib/sample/github/state";
import { setResolved, threadsOf } from "@/lib/sample/github/threads";
import { actorNode, nodesOf, pullNode, threadNode, threadNodeId } from "./nodes";

/** The fields of `Query` and `Mutation`. */
export function rootFor(state: StandInState, caller: Token): object {
  const pulls = state.repos.flatMap((repo) => repo.pulls.map((pull) => ({ repo, pull })));
  const unknownNode = (id: string): Refusal =>
    new Refusal(404, `Could not resolve to a node with the global id of '${id}'`);

  function resolveThread(threadId: string, resolved: boolean): object {
    for (const { repo, pull } of pulls) {
      const thread = threadsOf(pull).find((candidate) => threadNodeId(candidate) === threadId);
      if (!thread) continue;
      authorize(caller, repo, ["pull_requests", "write"]);
      authorize(caller, repo, ["contents", "write"]);
      setResolved(pull, thread.id, resolved);
      return { thread: threadNode(pull, { ...thread, resolved }) };
    }
    throw unknownNode(threadId);
  }

  return {
    viewer: actorNode(caller.login),

    repository({ owner, name }: { owner: string; name: string }): object {
      const repo = state.repos.find((candidate) => isNamed(candidate, `${owner}/${name}`));
      if (!repo) throw new Refusal(404, `Could not resolve to a Repository with the name '${owner}/${name}'.`);
      authorize(caller, repo, null);
      return {
        pullRequest({ number }: { number: number }): object {
          authorize(caller, repo, ["pull_requests", "read"]);
          const pull = repo.pulls.find((candidate) => candidate.number === number);
          if (!pull) throw new Refusal(404, `Could not resolve to a PullRequest with the number of ${number}.`);
          return pullNode(pull);
        },
      };
    },

    /** An error in the list becomes a null there, and an entry in `errors`. */
    nodes({ ids }: { ids: string[] }): object[] {
      if (ids.length > 100) throw new Refusal(422, "You may not provide more than 100 node ids.");
      const known = new Map(pulls.flatMap(({ pull }) => nodesOf(pull)).map((node) => [node.id, node]));
      return ids.map((id) => known.get(id) ?? unknownNode(id));
    },

    resolveReviewThread: ({ input }: { input: { threadId: string } }) => resolveThread(input.threadId, true),
    unresolveReviewThread: ({ input }: { input: { threadId: string } }) => resolveThread(input.threadId, false),
  };
}
