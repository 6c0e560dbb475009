import type { PullRef } from "@/lib/github/types";
import { addEvent, nextId, timestamp, type CheckRun, type ReceivedComment } from "@/lib/sample/github/state";
import { pullIn, repoIn, type Site } from "./site";

export interface NewComment {
  author: string;
  body: string;
  /** The comment that starts the thread to reply in; without it, the conversation. */
  replyTo?: number;
  createdAt?: string;
}

export interface SaidComment extends ReceivedComment {
  replyTo?: number;
  url: string;
}

/** What people say on a pull request, and how a bot answers them. */
export interface StandInConversation {
  comment(comment: NewComment): Promise<SaidComment>;
  /** Replaces the text of a review or a comment, which keeps its author. */
  editPost(id: number, editor: string, body: string): Promise<void>;
  /** Deletes a comment or a reply. */
  deletePost(id: number): Promise<void>;
  /** The author asks a person, or a team by its slug. */
  requestReview(from: { reviewer: string } | { team: string }): Promise<void>;
  addLabel(label: string, author: string): Promise<void>;
  /** To the comment with this id, or else to the pull request. */
  reactions(commentId?: number): Promise<string[]>;
  /** Those that Apps reported on any of its heads, oldest first. */
  checkRuns(): Promise<CheckRun[]>;
}

export function controlConversation({ store, url }: Site, ref: PullRef): StandInConversation {
  const page = `${url}/${ref.owner}/${ref.name}/pull/${ref.number}`;
  return {
    comment: ({ author, body, replyTo, createdAt = timestamp() }) =>
      store.update((state) => {
        const pull = pullIn(state, ref);
        const comment = { id: nextId(state), author, body, createdAt };
        if (replyTo === undefined) pull.issueComments.push(comment);
        else pull.replies.push({ ...comment, replyTo, reviewId: nextId(state), commitId: pull.heads.at(-1) ?? "" });
        pull.updatedAt = timestamp();
        return { ...comment, replyTo, url: `${page}#${replyTo ? "discussion_r" : "issuecomment-"}${comment.id}` };
      }),
    editPost: (id, editor, body) =>
      store.update((state) => {
        const pull = pullIn(state, ref);
        const inline = pull.reviews.flatMap(({ comments }) => comments);
        const post = [...pull.reviews, ...inline, ...pull.replies, ...pull.issueComments].find((it) => it.id === id);
        if (!post) throw new Error(`There is no post ${id}.`);
        post.body = body;
        pull.edits = [...(pull.edits ?? []), { id, editor }];
      }),
    deletePost: (id) =>
      store.update((state) => {
        const pull = pullIn(state, ref);
        pull.issueComments = pull.issueComments.filter((post) => post.id !== id);
        pull.replies = pull.replies.filter((post) => post.id !== id);
      }),
    requestReview: (from) =>
      store.update((state) => {
        const pull = pullIn(state, ref);
        if ("reviewer" in from) pull.requestedReviewers = [...new Set([...pull.requestedReviewers, from.reviewer])];
        else pull.requestedTeams = [...new Set([...(pull.requestedTeams ?? []), from.team])];
        addEvent(state, pull, { event: "review_requested", ...from });
      }),
    addLabel: (label, author) =>
      store.update((state) => {
        const pull = pullIn(state, ref);
        const createdAt = timestamp();
        Object.assign(pull, { labels: [...new Set([...pull.labels, label])], updatedAt: createdAt });
        repoIn(state, ref).labelEvents.push({ id: nextId(state), number: ref.number, author, label, createdAt });
      }),
    async reactions(commentId = ref.number) {
      const { reactions } = repoIn(await store.read(), ref);
      return reactions.filter(({ to }) => to === commentId).map(({ content }) => content);
    },
    async checkRuns() {
      const state = await store.read();
      return repoIn(state, ref).checkRuns.filter(({ sha }) => pullIn(state, ref).heads.includes(sha));
    },
  };
}
