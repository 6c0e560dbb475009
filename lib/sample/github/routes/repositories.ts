import { cacheable, notFound, paged } from "@/lib/sample/github/replies";
import type { Check } from "@/lib/sample/github/state";
import { repoRoute, userJson, type RepoExchange } from "./route";

export const getRepository = repoRoute("GET", "", null, ({ request, repo, repoUrl }) =>
  cacheable(request, {
    id: repo.id,
    name: repo.name,
    full_name: `${repo.owner}/${repo.name}`,
    owner: userJson(repo.owner),
    private: repo.private,
    created_at: repo.createdAt,
    default_branch: repo.defaultBranch,
    html_url: repoUrl,
    clone_url: `${new URL(request.url).origin}/${repo.owner}/${repo.name}.git`,
  }),
);

export const getIssue = repoRoute("GET", "/issues/:number", ["issues", "read"], ({ request, repo, params }) => {
  const issue = [...repo.issues, ...repo.pulls].find(({ number }) => String(number) === params.number);
  if (!issue) throw notFound();
  return cacheable(request, { number: issue.number, title: issue.title, body: issue.body || null });
});

export const listCheckRuns = repoRoute("GET", "/commits/:sha/check-runs", ["checks", "read"], (exchange) => {
  const runs = checksAt(exchange, "check-run").map(({ name, sha, state, summary, url }) => ({
    name,
    head_sha: sha,
    status: state === "pending" ? "in_progress" : "completed",
    conclusion: state === "pending" ? null : state,
    html_url: url,
    output: { title: summary || null, summary: null },
  }));
  const query = new URL(exchange.request.url).searchParams;
  const reported = exchange.repo.checkRuns
    .filter(({ sha }) => sha === exchange.params.sha)
    .filter(
      (run, _index, all) => query.get("filter") === "all" || run === all.findLast(({ name }) => name === run.name),
    )
    .map(({ id, name, sha, externalId, conclusion, title, summary, app, detailsUrl }) => ({
      id,
      name,
      head_sha: sha,
      external_id: externalId,
      app: { slug: app },
      html_url: detailsUrl,
      status: conclusion ? "completed" : "in_progress",
      conclusion,
      output: { title, summary },
    }));
  const listed = [...runs, ...reported].filter(({ name }) => name === (query.get("check_name") ?? name));
  return paged(exchange, listed, (check_runs) => ({ total_count: listed.length, check_runs }));
});

/** Every check run that a test has set counts as a workflow of its own. */
export const listWorkflowRuns = repoRoute("GET", "/actions/runs", ["actions", "read"], (exchange) => {
  const sha = new URL(exchange.request.url).searchParams.get("head_sha") ?? "";
  const runs = checksAt({ ...exchange, params: { sha } }, "check-run").map(({ name, state }, index) => ({
    id: index + 1,
    workflow_id: index + 1,
    name,
    event: "pull_request",
    head_sha: sha,
    status: state === "pending" ? "in_progress" : "completed",
    conclusion: state === "pending" ? null : state,
    html_url: `${exchange.repoUrl}/actions/runs/${index + 1}`,
  }));
  return paged(exchange, runs, (workflow_runs) => ({ total_count: runs.length, workflow_runs }));
});

export const listStatuses = repoRoute("GET", "/commits/:sha/status", ["statuses", "read"], (exchange) => {
  const all = checksAt(exchange, "status").map(({ name, state, summary, url }) => ({
    context: name,
    state: state === "neutral" ? "success" : state,
    description: summary || null,
    target_url: url,
  }));
  const state = ["failure", "pending", "success"].find((worst) => all.some((status) => status.state === worst));
  return paged(exchange, all, (statuses) => ({ state: state ?? "pending", total_count: all.length, statuses }));
});

function checksAt({ repo, params }: RepoExchange, kind: Check["kind"]): Check[] {
  return repo.checks.filter((check) => check.kind === kind && check.sha === params.sha);
}
