import type { PullRef } from "@/lib/github/types";
import { git, gitDirOf, pullHeadRef, resolveCommit } from "@/lib/sample/github/git";
import { readRef } from "@/lib/sample/github/refs";
import { baseOf } from "@/lib/sample/github/pull-diff";
import {
  addEvent,
  nextId,
  timestamp,
  type Check,
  type InlineComment,
  type Pull,
  type ReceivedComment,
  type ReceivedReview,
  type Repo,
  type StandInState,
} from "@/lib/sample/github/state";
import { setResolved, threadsOf, type ReceivedThread } from "@/lib/sample/github/threads";
import { controlConversation, type StandInConversation } from "./conversation";
import { rewrite, writeCommit, type Change } from "./history";
import { moveBranch, moveHead, pullIn, repoIn, type Site } from "./site";

export type PullDetails = Partial<
  Pick<Pull, "title" | "body" | "draft" | "labels" | "requestedReviewers" | "requestedTeams">
>;

type NewInlineComment = Pick<InlineComment, "path" | "line" | "start_line" | "body">;

/** What people do to a pull request on GitHub. Each method that moves its head gives the new SHA. */
export interface StandInPull extends StandInConversation {
  ref: PullRef;
  url: string;
  headSha(): Promise<string>;
  push(change: Change): Promise<string>;
  /** Replaces all its commits with one, on the same merge base. */
  forcePush(change: Change): Promise<string>;
  /** Force-pushes a commit that exists. */
  rewind(sha: string): Promise<string>;
  /** Replays its commits on the base's tip, and force-pushes. */
  rebase(): Promise<string>;
  /** Merges the base's tip into its branch. */
  mergeBaseIn(): Promise<string>;
  edit(details: PullDetails): Promise<void>;
  retarget(baseRef: string): Promise<void>;
  close(): Promise<void>;
  reopen(): Promise<void>;
  merge(): Promise<void>;
  /** Reports on the current head, replacing an earlier report of that name. A check run by default. */
  setCheck(check: Pick<Check, "name" | "state"> & Partial<Pick<Check, "kind" | "summary" | "url">>): Promise<void>;
  /** Serves this patch for the file and checks anchors against it, whatever git says. Null serves none. */
  overridePatch(path: string, patch: string | null): Promise<void>;
  /** Someone else's review of the current head. `PENDING` is a draft, which blocks that person's next review. */
  addReview(
    review: Pick<ReceivedReview, "author" | "body" | "state"> & { comments?: NewInlineComment[] },
  ): Promise<void>;
  /** Someone's inline comment on the current head. Gives its id. */
  addInlineComment(comment: { author: string } & NewInlineComment): Promise<number>;
  setThreadResolved(commentId: number, resolved: boolean): Promise<void>;
  /** Oldest first, without the empty ones that the API lists for replies. */
  reviews(): Promise<ReceivedReview[]>;
  threads(): Promise<ReceivedThread[]>;
  issueComments(): Promise<ReceivedComment[]>;
}

export function controlPull({ store, reposDir, url }: Site, ref: PullRef): StandInPull {
  const gitDir = gitDirOf(reposDir, ref);
  const headSha = (): Promise<string> => readRef(gitDir, pullHeadRef(ref.number));
  const read = async (): Promise<Pull> => pullIn(await store.read(), ref);

  function update<T>(change: (pull: Pull, repo: Repo, state: StandInState) => T | Promise<T>): Promise<T> {
    return store.update((state) => change(pullIn(state, ref), repoIn(state, ref), state));
  }

  function set(fields: Partial<Pull>): Promise<void> {
    return update((pull) => void Object.assign(pull, fields, { updatedAt: timestamp() }));
  }

  function setState(to: "open" | "closed"): Promise<void> {
    return update((pull, _repo, state) => {
      pull.state = to;
      addEvent(state, pull, { event: to === "open" ? "reopened" : "closed" });
    });
  }

  function advance(
    event: "pushed" | "head_ref_force_pushed",
    makeHead: (pull: Pull, repo: Repo, head: string) => Promise<string>,
  ): Promise<string> {
    return update(async (pull, repo, state) => {
      const sha = await makeHead(pull, repo, await headSha());
      await moveHead(gitDir, repo, pull, sha);
      addEvent(state, pull, { event, sha });
      return sha;
    });
  }

  return {
    ...controlConversation({ store, reposDir, url }, ref),
    ref,
    url: `${url}/${ref.owner}/${ref.name}/pull/${ref.number}`,
    headSha,
    push: ({ files, message = "Update the branch" }) =>
      advance("pushed", ({ author }, repo, parent) => writeCommit(gitDir, repo, { files, message, parent, author })),
    forcePush: ({ files, message }) =>
      advance("head_ref_force_pushed", async (pull, repo, head) => {
        const parent = await git(gitDir, ["merge-base", baseOf(pull), head]);
        return writeCommit(gitDir, repo, { files, message: message ?? pull.title, parent, author: pull.author });
      }),
    rewind: (sha) => advance("head_ref_force_pushed", async () => sha),
    rebase: () =>
      advance("head_ref_force_pushed", (pull, repo, start) =>
        rewrite(gitDir, repo, { start, args: ["rebase", baseOf(pull)], author: pull.author }),
      ),
    mergeBaseIn: () =>
      advance("pushed", (pull, repo, start) => {
        const args = ["merge", "-m", `Merge ${pull.baseRef} into ${pull.headRef}`, baseOf(pull)];
        return rewrite(gitDir, repo, { start, args, author: pull.author });
      }),
    edit: set,
    async retarget(baseRef) {
      await resolveCommit(gitDir, `refs/heads/${baseRef}`);
      await set({ baseRef });
    },
    close: () => setState("closed"),
    reopen: () => setState("open"),
    merge: () =>
      update(async (pull, repo, state) => {
        const start = await resolveCommit(gitDir, baseOf(pull));
        const args = ["merge", "--no-ff", "-m", `Merge pull request #${pull.number}`, pullHeadRef(pull.number)];
        await moveBranch(gitDir, repo, pull.baseRef, await rewrite(gitDir, repo, { start, args, author: repo.owner }));
        Object.assign(pull, { state: "merged", mergedOnto: start } satisfies Partial<Pull>);
        for (const event of ["merged", "closed"] as const) addEvent(state, pull, { event, actor: repo.owner });
      }),
    setCheck: ({ name, state, kind = "check-run", summary = "", url = null }) =>
      update(async (_pull, repo) => {
        const sha = await headSha();
        const others = repo.checks.filter((check) => check.sha !== sha || check.name !== name);
        repo.checks = [...others, { sha, kind, name, state, summary, url }];
      }),
    overridePatch: (path, patch) => update((pull) => void pull.patchOverrides.push({ path, patch })),
    addReview: (review) =>
      store.update(async (state) => {
        const made = { id: nextId(state), createdAt: timestamp(), commitId: await headSha() };
        const comments = (review.comments ?? []).map((it) => ({ ...it, id: nextId(state), side: "RIGHT" as const }));
        const pull = pullIn(state, ref);
        pull.reviews.push({ ...review, ...made, event: null, comments });
        if (review.state === "PENDING") return;
        pull.requestedReviewers = pull.requestedReviewers.filter((login) => login !== review.author);
        pull.updatedAt = made.createdAt;
      }),
    addInlineComment: ({ author, ...comment }) =>
      store.update(async (state) => {
        const made = { id: nextId(state), author, createdAt: timestamp(), commitId: await headSha() };
        const id = nextId(state);
        const comments = [{ ...comment, id, side: "RIGHT" as const }];
        pullIn(state, ref).reviews.push({ ...made, body: "", event: "COMMENT", state: "COMMENTED", comments });
        pullIn(state, ref).updatedAt = made.createdAt;
        return id;
      }),
    setThreadResolved: (commentId, resolved) => update((pull) => setResolved(pull, commentId, resolved)),
    threads: async () => threadsOf(await read()),
    reviews: async () => (await read()).reviews,
    issueComments: async () => (await read()).issueComments,
  };
}
