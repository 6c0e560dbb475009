import type { PullRef, RepoRef } from "./types";

/** `/owner/name`, as it follows the web host. */
export function repoSlug(repo: RepoRef): string {
  return `/${encodeURIComponent(repo.owner)}/${encodeURIComponent(repo.name)}`;
}

export function repoPath(repo: RepoRef): string {
  return `/repos${repoSlug(repo)}`;
}

export function pullPath(pull: PullRef): string {
  return `${repoPath(pull)}/pulls/${pull.number}`;
}

export function issuePath(pull: PullRef): string {
  return `${repoPath(pull)}/issues/${pull.number}`;
}
