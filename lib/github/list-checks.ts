import { z } from "zod";
import { CHECK_NAME } from "./check-runs";
import { GitHubError } from "./github-error";
import { repoPath } from "./paths";
import { formatRepoRef } from "./references";
import type { RepoClient } from "./repo-client";
import { CheckRunsResponse, stateOfConclusion, StatusesResponse, webUrl } from "./responses";
import type { CiCheck, CiResults, RepoRef } from "./types";

const WorkflowRun = z.object({
  workflow_id: z.number(),
  event: z.string(),
  name: z.string().nullish(),
  conclusion: z.string().nullish(),
  html_url: webUrl.nullable().catch(null),
});
type WorkflowRun = z.infer<typeof WorkflowRun>;

const WorkflowRunsResponse = z.object({ workflow_runs: z.array(WorkflowRun) }).transform((page) => page.workflow_runs);

/**
 * Each source has its own permission, and one that we may not read hides no other. A fine-grained token can never read
 * a private repository's check runs, so the runs of Actions take their place as far as they go.
 */
export async function listChecks(client: RepoClient, repo: RepoRef, sha: string): Promise<CiResults> {
  const unread: string[] = [];
  const commit = encodeURIComponent(sha);

  async function read<T>(what: string, permission: string, path: string, schema: z.ZodType<T[]>): Promise<T[] | null> {
    const action = `list the ${what} of ${formatRepoRef(repo)}`;
    try {
      return await client.list(repo, { action, permission, url: `${repoPath(repo)}${path}`, schema });
    } catch (error) {
      if (!(error instanceof GitHubError && ["permission", "not_found"].includes(error.fault))) throw error;
      unread.push(error.message);
      return null;
    }
  }

  async function readRuns(): Promise<CiCheck[]> {
    const checkRuns = await read("check runs", "Checks: read", `/commits/${commit}/check-runs`, CheckRunsResponse);
    // Our own check run repeats the verdict, and is no result of CI.
    if (checkRuns) return checkRuns.filter(({ name }) => name !== CHECK_NAME);
    const runs = await read("Actions runs", "Actions: read", `/actions/runs?head_sha=${commit}`, WorkflowRunsResponse);
    return latestOf(runs ?? []);
  }

  const [runs, statuses] = await Promise.all([
    readRuns(),
    read("commit statuses", "Commit statuses: read", `/commits/${commit}/status`, StatusesResponse),
  ]);
  return { checks: [...runs, ...(statuses ?? [])], unread: unread.sort() };
}

/** A workflow can run several times on one commit. GitHub lists the newest first. */
function latestOf(runs: WorkflowRun[]): CiCheck[] {
  return runs
    .filter((run) => run === runs.find((it) => it.workflow_id === run.workflow_id && it.event === run.event))
    .map(({ name, event, conclusion, html_url }) => ({
      name: name ?? "Unnamed workflow",
      state: stateOfConclusion(conclusion),
      summary: `Actions workflow on ${event}${conclusion ? `: ${conclusion}` : ""}`,
      url: html_url,
    }));
}
