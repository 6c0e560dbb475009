import { z } from "zod";
import { signedIn, type Need } from "@/lib/sample/github/access";
import { commentsIn, type FeedComment } from "@/lib/sample/github/feeds";
import { cacheable, notFound, paged } from "@/lib/sample/github/replies";
import { parseBody, repoRoute, userJson, type RepoExchange, type Route } from "./route";

const READ: Need = ["pull_requests", "read"];
const Reaction = z.object({ content: z.enum(["+1", "-1", "laugh", "confused", "heart", "hooray", "rocket", "eyes"]) });

/** Oldest first, unless asked for both a sort and a direction. */
function commentFeed(kind: FeedComment["kind"]): Route {
  return repoRoute("GET", `/${kind}/comments`, READ, (exchange) => {
    const query = new URL(exchange.request.url).searchParams;
    const comments = commentsIn(exchange.repo, exchange.repoUrl).filter((comment) => comment.kind === kind);
    if (query.has("sort") && query.get("direction") === "desc") comments.reverse();
    return paged(
      exchange,
      comments.map(({ author, createdAt, id, body, url, replyTo }) => ({
        id,
        body,
        user: userJson(author),
        html_url: url,
        in_reply_to_id: replyTo,
        created_at: createdAt,
        updated_at: createdAt,
      })),
    );
  });
}

export const listRepoIssueComments = commentFeed("issues");
export const listRepoReviewComments = commentFeed("pulls");

/** Newest first. It takes no `since`. */
export const listIssueEvents = repoRoute("GET", "/issues/events", READ, (exchange) =>
  paged(
    exchange,
    exchange.repo.labelEvents.toReversed().map(({ id, number, author, label, createdAt }) => ({
      id,
      event: "labeled",
      actor: userJson(author),
      label: { name: label },
      created_at: createdAt,
      issue: { number, html_url: `${exchange.repoUrl}/pull/${number}` },
    })),
  ),
);

/** As on GitHub, an outsider may read a public repository. */
export const getPermission = repoRoute("GET", "/collaborators/:login/permission", null, (exchange) => {
  const { repo, params, caller, request } = exchange;
  signedIn(caller);
  const role = repo.roles[params.login?.toLowerCase() ?? ""];
  if (!role && repo.private) throw notFound();
  const permission = role === "maintain" ? "write" : role === "triage" ? "read" : (role ?? "read");
  return cacheable(request, { permission, role_name: role ?? "read" });
});

function reactionRoute(path: string, exists: (exchange: RepoExchange, id: number) => boolean): Route {
  return repoRoute("POST", `${path}/:id/reactions`, ["pull_requests", "write"], (exchange) => {
    const { repo, params, caller, body } = exchange;
    const to = Number(params.id);
    if (!exists(exchange, to)) throw notFound();
    const { content } = parseBody(Reaction, body);
    const author = signedIn(caller).login;
    const known = repo.reactions.some((it) => it.to === to && it.author === author && it.content === content);
    if (!known) repo.reactions.push({ to, author, content });
    return Response.json({ content, user: userJson(author) }, { status: known ? 200 : 201 });
  });
}

function commentReaction(kind: FeedComment["kind"]): Route {
  return reactionRoute(`/${kind}/comments`, ({ repo, repoUrl }, id) =>
    commentsIn(repo, repoUrl).some((comment) => comment.kind === kind && comment.id === id),
  );
}

export const reactToIssueComment = commentReaction("issues");
export const reactToReviewComment = commentReaction("pulls");
export const reactToIssue = reactionRoute("/issues", ({ repo }, id) => repo.pulls.some(({ number }) => number === id));
