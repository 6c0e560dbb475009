import { z } from "zod";
import { signedIn } from "@/lib/sample/github/access";
import { addPull } from "@/lib/sample/github/control/repository";
import { git, pullHeadRef } from "@/lib/sample/github/git";
import { readRefs } from "@/lib/sample/github/refs";
import { baseOf, diffCounts, diffFiles, rawDiff } from "@/lib/sample/github/pull-diff";
import { cacheable, paged, Refusal } from "@/lib/sample/github/replies";
import { timestamp, type Pull } from "@/lib/sample/github/state";
import { parseBody, pullRoute, repoRoute, userJson, type PullExchange, type RepoExchange } from "./route";

const MAX_COMMITS = 250;
const MAX_DIFF_FILES = 300;
const MAX_DIFF_LINES = 20_000;
const MAX_DIFF_BYTES = 1_000_000;

export const listPulls = repoRoute("GET", "/pulls", ["pull_requests", "read"], async (exchange) => {
  const wanted = new URL(exchange.request.url).searchParams.get("state") ?? "open";
  const refs = await readRefs(exchange.gitDir);
  const pulls = exchange.repo.pulls.filter(
    (pull) => wanted === "all" || (pull.state === "open") === (wanted === "open"),
  );
  return paged(
    exchange,
    pulls.toReversed().map((pull) => pullJson(exchange, pull, refs)),
  );
});

const newPullSchema = z.object({
  title: z.string().min(1),
  body: z.string().optional(),
  head: z.string(),
  base: z.string(),
  draft: z.boolean().optional(),
});

export const createPull = repoRoute("POST", "/pulls", ["pull_requests", "write"], async (exchange) => {
  const { repo, gitDir, caller } = exchange;
  const { head: branch, ...details } = parseBody(newPullSchema, exchange.body);
  const refuse = (message: string): Refusal =>
    new Refusal(422, "Validation Failed", { errors: [{ resource: "PullRequest", code: "custom", message }] });
  if (!(await readRefs(gitDir)).has(`refs/heads/${branch}`)) throw refuse(`There is no branch ${branch}.`);
  if (repo.pulls.some(({ state, headRef }) => state === "open" && headRef === branch)) {
    throw refuse(`A pull request already exists for ${repo.owner}:${branch}.`);
  }
  const number = await addPull(gitDir, repo, { ...details, branch, author: signedIn(caller).login });
  const refs = await readRefs(gitDir);
  return Response.json(
    repo.pulls.filter((pull) => pull.number === number).map((pull) => pullJson(exchange, pull, refs))[0],
    { status: 201 },
  );
});

export const getPull = pullRoute("GET", "/pulls/:number", async (exchange) => {
  if (exchange.request.headers.get("accept")?.endsWith(".diff")) return wholeDiff(exchange);
  const { gitDir, pull, request } = exchange;
  const [refs, counts] = await Promise.all([readRefs(gitDir), diffCounts(gitDir, pull, pullHeadRef(pull.number))]);
  return cacheable(request, { ...pullJson(exchange, pull, refs), ...counts });
});

export const listCommits = pullRoute("GET", "/pulls/:number/commits", async (exchange) => {
  const range = `${baseOf(exchange.pull)}..${pullHeadRef(exchange.pull.number)}`;
  const log = await git(exchange.gitDir, ["log", "--reverse", "-z", "--format=%H%n%an%n%at%n%B", range]);
  const commits = log
    .split("\0")
    .filter(Boolean)
    .slice(0, MAX_COMMITS)
    .map((entry) => {
      const [sha, name = "", seconds, ...message] = entry.trimEnd().split("\n");
      const author = { name, date: timestamp(Number(seconds) * 1000) };
      return { sha, author: userJson(name), commit: { message: message.join("\n"), author } };
    });
  return paged(exchange, commits);
});

export const listFiles = pullRoute("GET", "/pulls/:number/files", async (exchange) => {
  const files = await diffFiles(exchange.gitDir, exchange.pull, pullHeadRef(exchange.pull.number));
  return paged(
    exchange,
    files.map((file) => ({ ...file, changes: file.additions + file.deletions, tooLarge: undefined })),
  );
});

async function wholeDiff({ gitDir, pull }: PullExchange): Promise<Response> {
  const diff = await rawDiff(gitDir, pull, pullHeadRef(pull.number));
  const exceeded = [
    diff.split("\ndiff --git ").length > MAX_DIFF_FILES && `number of files (${MAX_DIFF_FILES})`,
    diff.split("\n").length > MAX_DIFF_LINES && `number of lines (${MAX_DIFF_LINES})`,
    Buffer.byteLength(diff) > MAX_DIFF_BYTES && "size (1 MB)",
  ].find(Boolean);
  if (exceeded) {
    throw new Refusal(406, `Sorry, the diff exceeded the maximum ${exceeded}.`, {
      errors: [{ resource: "PullRequest", field: "diff", code: "too_large" }],
    });
  }
  return new Response(`${diff}\n`, { headers: { "content-type": "application/vnd.github.diff; charset=utf-8" } });
}

function pullJson({ repo, repoUrl }: RepoExchange, pull: Pull, refs: Map<string, string>): object {
  const ownedBy = (owner: string): object => ({ full_name: `${owner}/${repo.name}` });
  return {
    number: pull.number,
    title: pull.title,
    body: pull.body || null,
    state: pull.state === "open" ? "open" : "closed",
    merged_at: pull.state === "merged" ? pull.updatedAt : null,
    draft: pull.draft,
    user: userJson(pull.author),
    html_url: `${repoUrl}/pull/${pull.number}`,
    head: {
      ref: pull.headRef,
      sha: refs.get(pullHeadRef(pull.number)),
      repo: ownedBy(pull.fork ? pull.author : repo.owner),
    },
    base: {
      ref: pull.baseRef,
      sha: pull.mergedOnto ?? refs.get(baseOf(pull)),
      repo: {
        ...ownedBy(repo.owner),
        id: repo.id,
        name: repo.name,
        owner: userJson(repo.owner),
        default_branch: repo.defaultBranch,
      },
    },
    requested_reviewers: pull.requestedReviewers.map(userJson),
    requested_teams: (pull.requestedTeams ?? []).map((slug) => ({ slug, name: slug })),
    labels: pull.labels.map((name) => ({ name })),
    created_at: pull.createdAt,
    updated_at: pull.updatedAt,
  };
}
