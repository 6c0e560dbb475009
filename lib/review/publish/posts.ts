import type { Nodes, RootContent } from "mdast";
import { fromMarkdown } from "mdast-util-from-markdown";
import type { Posted, PostedComment, PostedReview } from "@/lib/github/types";
import { PRIORITIES } from "@/lib/review/finding";
import type { History } from "./history";
import { decodeTraits, tellingLines, type PostedFinding, type Traits } from "./identity";
import { FIX_KEY_PREFIX, findingIdOf, isSameLogin, traitsIn, writeKeyOf } from "./markers";
import type { ThreadState } from "./write";

/** What a pull request holds. Each list is oldest first. */
export interface Posts {
  reviews: PostedReview[];
  comments: PostedComment[];
  followUps: Posted[];
}

/** What our markers say was posted, beyond what the publisher's own records hold. */
export interface Unrecorded {
  findings: PostedFinding[];
  /** The last reply in a thread, by the id of the comment that starts it. `byHand` when a person closed the finding. */
  replies: ReadonlyMap<number, { says: ThreadState; byHand: boolean }>;
}

/** The posts by these logins that bear our markers, and that `history` does not know. */
export function unrecordedPosts({ reviews, comments, followUps }: Posts, logins: string[], history: History): Posts {
  const isTrusted = ({ author }: Posted): boolean => logins.some((login) => isSameLogin(author, login));
  const isNewWrite = (post: Posted): boolean => {
    const key = writeKeyOf(post, post.author);
    // The suggestions of a fix are a review to GitHub, but publish nothing.
    return isTrusted(post) && key !== null && !key.startsWith(FIX_KEY_PREFIX) && !history.keys.has(key);
  };
  const isNewFinding = (comment: PostedComment): boolean => {
    const id = findingIdOf(comment, comment.author);
    return isTrusted(comment) && id !== null && !isRecorded(id, history);
  };
  const replies = comments.filter((it) => isTrusted(it) && writeKeyOf(it, it.author)?.endsWith(`.reply-${it.replyTo}`));
  const lastReplies = new Map(replies.map((reply) => [reply.replyTo, reply]));
  return {
    reviews: reviews.filter((review) => review.state !== "PENDING" && isNewWrite(review)),
    comments: [
      ...comments.filter((comment) => comment.replyTo === null && isNewFinding(comment)),
      ...[...lastReplies.values()].filter(isNewWrite),
    ],
    // A pipeline's comment shows findings too, but does not publish them.
    followUps: followUps.filter((post) => post.body.startsWith("### Control Center review, part") && isNewWrite(post)),
  };
}

/** @param posts from `unrecordedPosts` */
export function readMarkers({ reviews, comments, followUps }: Posts, history: History): Unrecorded {
  const found = [
    ...comments.flatMap((comment) => (comment.replyTo === null ? findingsIn(comment, comment).slice(0, 1) : [])),
    ...[...reviews, ...followUps].flatMap((post) => findingsIn(post, null)),
  ].filter(({ markerId }) => !isRecorded(markerId, history));
  const replies = comments.flatMap(({ replyTo, body }) => {
    const says = body.startsWith("**Reopened") ? "reopened" : "fixed";
    return replyTo === null ? [] : [[replyTo, { says, byHand: /^\*\*(Resolved|Dismissed)/.test(body) }] as const];
  });
  // A finding that was given again after an edit is still one finding, and its thread comes first.
  const first = new Map(found.toReversed().map((finding) => [finding.markerId, finding]));
  return { findings: [...first.values()].reverse(), replies: new Map(replies) };
}

function isRecorded(markerId: string, { posted, adopted }: History): boolean {
  return posted.has(markerId) || adopted.some((adoption) => adoption.markerId === markerId);
}

/** A look-alike in a quotation or in code is no HTML block of the post itself, and does not count. */
function findingsIn({ author, body, htmlUrl }: Posted, comment: PostedComment | null): PostedFinding[] {
  const blocks = fromMarkdown(body.replaceAll("\r\n", "\n")).children;
  const htmlOf = (block: RootContent | undefined): string => (block?.type === "html" ? block.value : "");
  return blocks.flatMap((block, index) => {
    const markerId = findingIdOf({ author, body: htmlOf(block) }, author);
    if (markerId === null) return [];
    const traits =
      decodeTraits(traitsIn(htmlOf(blocks[index + 1])) ?? "") ??
      firstReleaseTraits(markerId, blocks.slice(index + 1, index + 4), comment);
    return traits ? [{ markerId, traits, author, url: htmlUrl, comment }] : [];
  });
}

/**
 * The first release posted no marker with traits. Its command line put them into the id, and what its app posted shows
 * them in the heading, the line of labels and the quoted code.
 */
function firstReleaseTraits(id: string, blocks: RootContent[], comment: PostedComment | null): Traits | null {
  const [heading, labels, code] = blocks;
  const [, rated, title] = /^(P\d) · (.*)/s.exec(heading ? textOf(heading) : "") ?? [];
  const priority = PRIORITIES.find((each) => each === rated);
  const inId = id.startsWith("at.") ? decodeTraits(id.slice("at.".length)) : null;
  if (inId) return { ...inId, priority };
  if (title === undefined || labels?.type !== "paragraph") return null;

  const [first] = labels.children;
  const path = comment?.path ?? (first?.type === "inlineCode" ? first.value : null);
  return {
    path,
    priority,
    title,
    category: / · ([a-z ]+) · \d+% confidence/.exec(textOf(labels))?.[1]?.replace(" ", "_") ?? "",
    code: !comment && path !== null && code?.type === "code" ? tellingLines(code.value) : [],
    line: comment?.original?.start ?? null,
  };
}

function textOf(node: Nodes): string {
  return "children" in node ? node.children.map(textOf).join("") : "value" in node ? node.value : "";
}
