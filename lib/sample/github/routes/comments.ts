import { z } from "zod";
import { signedIn } from "@/lib/sample/github/access";
import { pullHeadRef } from "@/lib/sample/github/git";
import { readRef } from "@/lib/sample/github/refs";
import { diffFiles, followLine, hunkRanges } from "@/lib/sample/github/pull-diff";
import { notFound, paged, Refusal } from "@/lib/sample/github/replies";
import {
  nextId,
  timestamp,
  postNodeId,
  type InlineComment,
  type Pull,
  type ReceivedComment,
  type ReceivedReview,
} from "@/lib/sample/github/state";
import { threadsOf } from "@/lib/sample/github/threads";
import { BODY_TOO_LONG, isTooLong, refuseBesidePending } from "./review-rules";
import { visibleReviews } from "./reviews";
import { parseBody, pullRoute, userJson, type PullExchange } from "./route";

export const listIssueComments = pullRoute("GET", "/issues/:number/comments", (exchange) =>
  paged(
    exchange,
    exchange.pull.issueComments.map((comment) => issueCommentJson(exchange, comment)),
  ),
);

export const createIssueComment = pullRoute("POST", "/issues/:number/comments", (exchange) => {
  const body = commentBody(exchange, "IssueComment");
  const comment = { id: nextId(exchange.state), author: signedIn(exchange.caller).login, body, createdAt: timestamp() };
  exchange.pull.issueComments.push(comment);
  exchange.pull.updatedAt = comment.createdAt;
  return Response.json(issueCommentJson(exchange, comment), { status: 201 });
});

/** A push moves `line` along with the code, and leaves it null where the code changed. */
export const listReviewComments = pullRoute("GET", "/pulls/:number/comments", async (exchange) => {
  const to = await readRef(exchange.gitDir, pullHeadRef(exchange.pull.number));
  const listed: { id: number }[] = [];
  for (const review of visibleReviews(exchange)) {
    for (const comment of review.comments) {
      const { path, line, side, start_line, start_side = side } = comment;
      const now = async (number: number, on: typeof side): Promise<number | null> =>
        on === "LEFT" ? number : followLine(exchange.gitDir, { path, line: number, from: review.commitId, to });
      const place = {
        ...inlineCommentJson(exchange, review, comment),
        diff_hunk: await hunkOf(exchange, review, comment),
        commit_id: to,
        side,
        line: await now(line, side),
        original_line: line,
        start_side: start_line ? start_side : null,
        start_line: start_line ? await now(start_line, start_side) : null,
        original_start_line: start_line ?? null,
      };
      const replies = exchange.pull.replies.filter(({ replyTo }) => replyTo === comment.id);
      listed.push(
        { ...place, id: comment.id },
        ...replies.map((reply) => ({ ...place, ...replyJson(exchange, reply) })),
      );
    }
  }
  return paged(
    exchange,
    listed.sort((a, b) => a.id - b.id),
  );
});

/** Only the comment that starts a thread takes a reply. */
export const createReply = pullRoute("POST", "/pulls/:number/comments/:id/replies", async (exchange) => {
  const { state, pull, params, gitDir } = exchange;
  const thread = threadsOf(pull).find(({ id }) => String(id) === params.id);
  if (!thread) throw notFound();
  refuseBesidePending(pull, signedIn(exchange.caller).login);
  const reply = {
    body: commentBody(exchange, "PullRequestReviewComment"),
    author: signedIn(exchange.caller).login,
    id: nextId(state),
    reviewId: nextId(state),
    replyTo: thread.id,
    createdAt: timestamp(),
    commitId: await readRef(gitDir, pullHeadRef(pull.number)),
  };
  pull.replies.push(reply);
  pull.updatedAt = reply.createdAt;
  return Response.json({ path: thread.path, ...replyJson(exchange, reply) }, { status: 201 });
});

/** As on GitHub, the diff from the start of the comment's hunk down to its line. */
async function hunkOf(
  { gitDir, pull }: PullExchange,
  review: ReceivedReview,
  { path, line, side }: InlineComment,
): Promise<string> {
  const patch = (await diffFiles(gitDir, pull, review.commitId)).find(({ filename }) => filename === path)?.patch ?? "";
  for (const hunk of patch.split(/^(?=@@ )/m)) {
    let number = (hunkRanges(hunk)[0]?.[side].start ?? 0) - 1;
    const rows = hunk.split("\n");
    const end = rows.findIndex((row) => (side === "LEFT" ? /^[ -]/ : /^[ +]/).test(row) && ++number === line);
    if (end >= 0) return rows.slice(0, end + 1).join("\n");
  }
  return "";
}

function commentBody(exchange: PullExchange, resource: string): string {
  const { body } = parseBody(z.object({ body: z.string() }), exchange.body);
  const message = (body.trim() === "" && "Body cannot be blank") || (isTooLong(body) && BODY_TOO_LONG);
  if (!message) return body;
  throw new Refusal(422, "Validation Failed", {
    errors: [{ resource, code: "unprocessable", field: "data", message }],
  });
}

function replyJson(
  { pullUrl }: PullExchange,
  reply: Pull["replies"][number],
): { id: number; [field: string]: unknown } {
  const { id, reviewId, replyTo, author, body, createdAt } = reply;
  return {
    id,
    node_id: postNodeId(id),
    pull_request_review_id: reviewId,
    in_reply_to_id: replyTo,
    user: userJson(author),
    body,
    created_at: createdAt,
    html_url: `${pullUrl}#discussion_r${id}`,
  };
}

function issueCommentJson({ pullUrl }: PullExchange, { id, author, body, createdAt }: ReceivedComment): object {
  return {
    id,
    node_id: postNodeId(id),
    user: userJson(author),
    body,
    created_at: createdAt,
    html_url: `${pullUrl}#issuecomment-${id}`,
  };
}

function inlineCommentJson(
  { pullUrl }: PullExchange,
  review: ReceivedReview,
  { id, path, body }: InlineComment,
): object {
  return {
    id,
    node_id: postNodeId(id),
    pull_request_review_id: review.id,
    user: userJson(review.author),
    path,
    body,
    original_commit_id: review.commitId,
    created_at: review.createdAt,
    html_url: `${pullUrl}#discussion_r${id}`,
  };
}
