import { AppError } from "@/lib/app-error";
import { cloneDir } from "@/lib/git/clone-dir";
import { originUrl } from "@/lib/git/local-checkout";
import { fetchPull, openRemoteCheckout } from "@/lib/git/remote-checkout";
import { createGitHub } from "@/lib/github/create-github";
import { gitHubConfigFromEnvironment } from "@/lib/github/from-environment";
import { pullHost } from "@/lib/github/pull-host";
import { parsePullRef, parseRepoRef } from "@/lib/github/references";
import type { RepoRef } from "@/lib/github/types";
import { redact } from "@/lib/secrets/redact";
import type { Subject } from "./subject";

export async function openPull(reference: string, repoDir: string, signal: AbortSignal): Promise<Subject> {
  const config = gitHubConfigFromEnvironment(process.env);
  const { apiUrl } = config;
  const defaultRepo = /^#?\d+$/.test(reference.trim()) ? await originRepo(repoDir, apiUrl) : undefined;
  const typed = parsePullRef(reference, { apiUrl, defaultRepo });
  const gitHub = createGitHub(config);
  const pull = await gitHub.getPull(typed);
  // After a rename the API redirects, but git, which carries the token, may follow no redirect.
  const { owner, name } = pull.repository ?? typed;
  const ref = { owner, name, number: typed.number };
  if (pull.state !== "open") {
    throw new AppError(
      "invalid",
      `${ref.owner}/${ref.name}#${ref.number} is ${pull.state}. Only an open pull request can be reviewed.`,
    );
  }
  const remote = await gitHub.gitRemote(ref);
  const cacheDir = cloneDir("command-line", apiUrl, ref.owner, ref.name);
  const commits = await fetchPull({
    cacheDir,
    remote,
    number: pull.number,
    headSha: pull.headSha,
    baseRef: pull.baseRef,
    signal,
    onProgress: (text) => process.stderr.write(`${text}\n`),
  });
  return {
    checkout: await openRemoteCheckout({ cacheDir, remote: () => gitHub.gitRemote(ref), commits }),
    repository: cacheDir,
    host: pullHost(async () => gitHub, ref, pull.headSha, `${pull.title}\n${pull.body}`),
    pullRequest: { gitHub, pull: ref, reviewed: pull },
    title: await redact(pull.title),
    description: await redact(pull.body),
  };
}

async function originRepo(repoDir: string, apiUrl: string): Promise<RepoRef | undefined> {
  const origin = await originUrl(repoDir);
  return origin === null ? undefined : parseRepoRef(origin, { apiUrl });
}
