import type { Purpose } from "./failures";
import type { GitHub } from "./github";
import { GitHubError } from "./github-error";
import { repoPath } from "./paths";
import { formatRepoRef } from "./references";
import type { RepoClient } from "./repo-client";
import { RepositoryResponse } from "./responses";
import { signingInTo, type Tokens } from "./tokens";
import type { Call, Transport } from "./transport";
import type { GitHubConfig, RepositoryInfo } from "./types";

export function repositoryCalls(
  { credentials }: GitHubConfig,
  transport: Transport,
  tokens: Tokens,
  client: RepoClient,
): Pick<GitHub, "getRepository" | "getRepositoryById"> {
  function callTo(url: string, name: string): Call<RepositoryInfo> {
    return { action: `read ${name}`, permission: "Metadata: read", url, schema: RepositoryResponse };
  }

  async function askInstallation(call: Call<RepositoryInfo>, purpose: Purpose): Promise<RepositoryInfo> {
    return (await transport.read(call, await tokens.forInstallation(call.url, "metadata", purpose))).data;
  }

  return {
    async getRepository(repo) {
      const call = callTo(repoPath(repo), formatRepoRef(repo));
      try {
        return await client.get(repo, call);
      } catch (error) {
        // GitHub gives an App no token for a repository's former name, and a cached token belongs to whichever
        // repository had that name then.
        const mayHaveMoved = error instanceof GitHubError && ["refused", "not_found"].includes(error.fault);
        if (credentials.kind !== "app" || !mayHaveMoved) throw error;
        tokens.forget(repo);
        return askInstallation(call, signingInTo(repo));
      }
    },

    getRepositoryById(hostId) {
      const call = callTo(`/repositories/${encodeURIComponent(hostId)}`, `the repository with the id ${hostId}`);
      return askInstallation(call, { action: call.action });
    },
  };
}
