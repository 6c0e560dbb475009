import { tmpdir } from "node:os";
import { join } from "node:path";
import { AppError } from "@/lib/app-error";
import { withTemporaryFolder } from "@/lib/config/folders";
import { initStore, storeAt } from "@/lib/git/object-store";
import { tryFetch } from "@/lib/git/remote";
import { createGitHub } from "@/lib/github/create-github";
import { webUrlOf } from "@/lib/github/github-url";
import { formatRepoRef } from "@/lib/github/references";
import type { GitHubConfig, GitRemote, RepoRef } from "@/lib/github/types";
import type { Outcome } from "./diagnosis";

const TIMEOUT_SECONDS = 60;

/** Git has its own way to the host, so an API that answers does not show that a fetch works. */
export async function checkFetch(config: GitHubConfig, repo: RepoRef | undefined): Promise<Outcome> {
  try {
    // With no repository at hand, the host's refusal of a made-up one shows that git got through.
    const madeUp = { url: `${webUrlOf(config.apiUrl)}/control-center/doctor.git`, authHeader: null };
    await fetchFrom(repo ? await createGitHub(config).gitRemote(repo) : madeUp);
    if (repo) return { state: "ok", detail: `Git fetched ${formatRepoRef(repo)}.` };
  } catch (error) {
    if (!(error instanceof AppError && ["forbidden", "not_found"].includes(error.code))) throw error;
    if (repo) return { state: "note", detail: error.message };
  }
  return { state: "ok", detail: "Git reaches the host." };
}

function fetchFrom(remote: GitRemote): Promise<void> {
  return withTemporaryFolder(join(tmpdir(), "control-center-doctor-"), async (folder) => {
    await initStore(folder);
    const signal = AbortSignal.timeout(TIMEOUT_SECONDS * 1000);
    await tryFetch({ store: storeAt(folder), remote, signal }).catch((error: unknown) => {
      if (!signal.aborted) throw error;
      throw new AppError("upstream", `Git did not fetch ${remote.url} within ${TIMEOUT_SECONDS} s. Check the network.`);
    });
  });
}
