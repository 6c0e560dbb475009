import { SHARED_BRIEFS } from "@/lib/agents/briefs";
import type { Conversation, Post, Thread } from "@/lib/review/conversation";
import type { RaisedIn } from "@/lib/review/finding";
import { wordsOfPerson } from "@/lib/review/publish/authorship";
import { plural } from "@/lib/util/format";
import { stableId } from "@/lib/util/stable-id";
import { clip } from "./clip";
import { untrusted, withoutHtmlComments } from "./untrusted";

const MAX_POST_CHARACTERS = 1_500;
const MAX_EXCERPT_CHARACTERS = 300;

export interface DescribedConversation {
  /** Empty when no person has said anything. */
  text: string;
  /** The posts by people that `text` holds, by the id that it gives them. */
  citable: Map<string, RaisedIn>;
  /** The ids of the posts that did not fit. */
  leftOut: string[];
}

interface Entry {
  post: Post;
  thread: Thread | null;
  /** Null for a post that no person wrote. */
  label: string | null;
  text: string;
}

/**
 * What people have said, as far as it fits. The same conversation and paths always give the same text.
 *
 * @param paths the files at hand, whose threads are kept before those of other files
 */
export function describeConversation(
  conversation: Conversation,
  paths: string[],
  maxCharacters: number,
): DescribedConversation {
  const entries = entriesOf(conversation);
  const kept = keepFitting(entries, new Set(paths), maxCharacters);
  const shown = entries.filter((entry) => kept.has(entry));
  const leftOut = entries.filter((entry) => !kept.has(entry)).map(({ post }) => post.id);
  const citable = new Map(shown.flatMap((entry) => (entry.label ? [[entry.label, citationOf(entry)] as const] : [])));
  if (citable.size === 0) return { text: "", citable, leftOut };

  const rows = shown.flatMap((entry, index) =>
    index > 0 && shown[index - 1]?.thread === entry.thread ? postRow(entry) : [placeRow(entry.thread), postRow(entry)],
  );
  const text = [
    `# The conversation\n${SHARED_BRIEFS.conversation.trim()}`,
    untrusted("conversation", rows.join("\n")),
    leftOut.length > 0 && `Left out for length: ${plural(leftOut.length, "post")}.`,
    conversation.gaps.length > 0 && "Part of the conversation could not be read.",
  ];
  return { text: text.filter(Boolean).join("\n\n"), citable, leftOut };
}

/** What a bot wrote matters only where a person has answered it. */
function entriesOf({ timeline, threads }: Conversation): Entry[] {
  const entriesIn = (posts: Post[], thread: Thread | null): Entry[] =>
    posts
      .map((post) => {
        const words = wordsOfPerson({ author: post.author.login, body: post.body });
        const label = words === null ? null : stableId(post.url, post.id).slice(0, 8);
        return { post, thread, label, text: withoutHtmlComments(words ?? post.body).trim() };
      })
      .filter(({ text }) => text !== "");
  const general = timeline.filter((item) => "body" in item);
  return [
    ...entriesIn(general, null).filter(({ label }) => label),
    ...threads
      .map((thread) => entriesIn(thread.posts, thread))
      .flatMap((all) => (all.some(({ label }) => label) ? all : [])),
  ];
}

/** Those who can write come first, so that no number of strangers' posts can crowd them out. Then the newest. */
function keepFitting(entries: Entry[], paths: Set<string>, maxCharacters: number): Set<Entry> {
  const isByWriter = ({ label, post }: Entry): boolean => label !== null && post.author.canWrite === true;
  const answered = new Set(entries.filter(isByWriter).map(({ thread }) => thread));
  // A reply means little without the post that it answers.
  const leads = (entry: Entry): boolean =>
    isByWriter(entry) || (answered.has(entry.thread) && entry.thread?.posts[0] === entry.post);
  const rank = (entry: Entry): number =>
    2 * Number(!leads(entry)) + Number(!!entry.thread && !paths.has(entry.thread.path));

  const kept = new Set<Entry>();
  const placed = new Set<Thread | null>();
  let room = maxCharacters;
  for (const entry of entries.toSorted((a, b) => rank(a) - rank(b) || Date.parse(b.post.at) - Date.parse(a.post.at))) {
    const size = postRow(entry).length + (placed.has(entry.thread) ? 0 : placeRow(entry.thread).length) + 2;
    if (size > room) continue;
    room -= size;
    kept.add(entry);
    placed.add(entry.thread);
  }
  return kept;
}

function placeRow(thread: Thread | null): string {
  if (!thread) return row({ thread_on: "the pull request as a whole" });
  const { path, lines, outdated, resolved } = thread;
  return row({
    thread_on: path,
    ...(lines && { [lines.side === "base" ? "deleted_lines" : "lines"]: `${lines.start}-${lines.end}` }),
    ...(outdated && { outdated }),
    ...(resolved && { resolved }),
  });
}

function postRow({ post: { author }, label, text }: Entry): string {
  const who = label ? { id: label, by: author.login, can_write: author.canWrite ?? "unknown" } : { by: "a bot" };
  return row({ ...who, text: clip(text, MAX_POST_CHARACTERS) });
}

/** As JSON, a post can neither end its own text nor begin a line, so it cannot pose as another. */
function row(fields: object): string {
  return JSON.stringify(fields).replace(/[\u0085\u2028\u2029]/g, " ");
}

function citationOf({ post, thread, text }: Entry): RaisedIn {
  return {
    threadId: thread?.id ?? null,
    author: post.author.login,
    canWrite: post.author.canWrite === true,
    url: post.url,
    excerpt: clip(text, MAX_EXCERPT_CHARACTERS),
  };
}
