import type { Conversation, Post, Thread } from "../conversation";

let posts = 0;

/** Each is newer than the last. Only `maintainer` can write. */
export function post(login: string, body: string): Post {
  const id = String(++posts);
  const author = { login, canWrite: login === "maintainer" };
  return { id, author, body, at: new Date(posts * 1_000).toISOString(), url: `https://github.example/c${id}` };
}

/** On line 2. */
export function thread(path: string, first: Post, ...replies: Post[]): Thread {
  const lines = { side: "head", start: 2, end: 2 } as const;
  return {
    id: first.id,
    url: first.url,
    resolveId: `T${first.id}`,
    resolved: false,
    reviewId: null,
    path,
    lines,
    sha: null,
    outdated: false,
    originalLines: lines,
    originalSha: "a".repeat(40),
    excerpt: "",
    posts: [first, ...replies],
  };
}

export function conversationOf(comments: Post[], threads: Thread[] = []): Conversation {
  return { timeline: comments.map((comment) => ({ ...comment, kind: "comment" })), threads, gaps: [] };
}
