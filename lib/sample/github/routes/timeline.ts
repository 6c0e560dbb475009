import { git, pullHeadRef } from "@/lib/sample/github/git";
import { baseOf } from "@/lib/sample/github/pull-diff";
import { paged } from "@/lib/sample/github/replies";
import { postNodeId } from "@/lib/sample/github/state";
import { pullRoute, userJson } from "./route";

/** Comments, commits and events, oldest first. GitHub also lists reviews here, which we take from their own list. */
export const listTimeline = pullRoute("GET", "/issues/:number/timeline", async (exchange) => {
  const { pull, gitDir, pullUrl } = exchange;
  const events = pull.events ?? [];
  const range = `${baseOf(pull)}..${pullHeadRef(pull.number)}`;
  const log = await git(gitDir, ["log", "--reverse", "--format=%H%x09%an%x09%s", range]);
  const commits = log
    .split("\n")
    .filter(Boolean)
    .map((line) => line.split("\t"));

  const entries = [
    ...commits.map(([sha, name, message], index) => {
      // It came with the first push whose head is it, or a later commit.
      const later = new Set(commits.slice(index).map(([other]) => other));
      const push = later.has(pull.heads[0]) ? undefined : events.find((event) => event.sha && later.has(event.sha));
      const person = { name, date: push?.createdAt ?? pull.createdAt };
      const json = { event: "committed", sha, message, author: person, committer: person };
      return { order: push?.id ?? 0, json };
    }),
    ...pull.issueComments.map(({ id, author, body, createdAt }) => {
      const post = { id, node_id: postNodeId(id), body, html_url: `${pullUrl}#issuecomment-${id}` };
      const user = userJson(author);
      return { order: id, json: { event: "commented", ...post, user, actor: user, created_at: createdAt } };
    }),
    ...events
      .filter(({ event }) => event !== "pushed")
      .map(({ id, event, actor, createdAt, reviewer, team }) => ({
        order: id,
        json: {
          id,
          event,
          actor: userJson(actor),
          created_at: createdAt,
          requested_reviewer: reviewer && userJson(reviewer),
          requested_team: team && { name: team, slug: team },
        },
      })),
  ];
  return paged(
    exchange,
    entries.sort((a, b) => a.order - b.order).map(({ json }) => json),
  );
});
