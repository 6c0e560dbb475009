import { GitHubError } from "./github-error";
import { repoPath } from "./paths";
import { formatRepoRef } from "./references";
import type { RepoClient } from "./repo-client";
import { CheckRunsResponse, StatusesResponse } from "./responses";
import type { CiCheck, RepoRef } from "./types";

const SOURCES = [
  { name: "Check runs", path: "check-runs", permission: "Checks: read", schema: CheckRunsResponse },
  { name: "Commit statuses", path: "status", permission: "Commit statuses: read", schema: StatusesResponse },
];

/** Each source has its own permission. One that we may not read becomes an entry saying so, and hides no other. */
export async function listChecks(client: RepoClient, repo: RepoRef, sha: string): Promise<CiCheck[]> {
  const lists = SOURCES.map(async ({ name, path, permission, schema }): Promise<CiCheck[]> => {
    const url = `${repoPath(repo)}/commits/${encodeURIComponent(sha)}/${path}`;
    const action = `list the ${name.toLowerCase()} of ${formatRepoRef(repo)}`;
    try {
      return await client.list(repo, { action, permission, url, schema });
    } catch (error) {
      if (!(error instanceof GitHubError && error.fault === "permission")) throw error;
      return [{ name: `${name} could not be read`, state: "neutral", summary: error.message, url: null }];
    }
  });
  return (await Promise.all(lists)).flat();
}
