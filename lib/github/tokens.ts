import { createAppAuth } from "@octokit/auth-app";
import { z } from "zod";
import type { Purpose } from "./failures";
import { GitHubError } from "./github-error";
import { repoPath } from "./paths";
import { normalizePrivateKey } from "./private-key";
import { formatRepoRef } from "./references";
import type { Transport } from "./transport";
import type { GitHubCredentials, RepoRef } from "./types";

export interface Tokens {
  /** For calls that concern no repository: the token itself, or the App's JWT. */
  forAccount(): Promise<string | null>;
  forRepo(repo: RepoRef): Promise<string | null>;
  /**
   * For a question that no token for one repository can ask. An App's is made for the occasion, by its installation on
   * what `path` names, and may only read `permission`.
   */
  forInstallation(path: string, permission: "metadata" | "members", purpose: Purpose): Promise<string | null>;
  /** Drops a cached token that GitHub refused. Returns true if a new token might work. */
  forget(repo: RepoRef): boolean;
  /** Equal for repositories that share a rate limit. An App has one for each account that it is installed on. */
  limitKey(repo: RepoRef): string;
}

/** Leaves time for a long git fetch that starts just before the renewal. */
const RENEW_EARLY_MS = 10 * 60_000;

const InstallationToken = z.object({ token: z.string(), expires_at: z.coerce.date() });
type InstallationToken = z.infer<typeof InstallationToken>;

export function createTokens(credentials: GitHubCredentials, transport: Transport): Tokens {
  if (credentials.kind === "app") return appTokens(credentials.appId.trim(), credentials.privateKey, transport);
  const token = async (): Promise<string | null> => (credentials.kind === "token" ? checked(credentials.token) : null);
  return { forAccount: token, forRepo: token, forInstallation: token, forget: () => false, limitKey: () => "" };
}

export function signingInTo(repo: RepoRef): Purpose {
  return {
    action: `sign the App in to ${formatRepoRef(repo)}`,
    whenMissing: `The GitHub App is not installed on ${formatRepoRef(repo)}, or there is no such repository. Check the spelling, and add the repository to the App's installation.`,
  };
}

/** Checked here because fetch's own complaint about a header quotes its value. */
function checked(token: string): string {
  if (/^[!-~]+$/.test(token.trim())) return token.trim();
  throw new GitHubError(
    "auth",
    "The GitHub token is empty, or holds a space or another stray character. Copy it again.",
  );
}

/**
 * auth-app only signs. Its installation tokens are shared across the process by installation id alone, whatever the
 * host, so two workspaces on different GitHubs could be handed each other's.
 */
function appTokens(appId: string, privateKey: string, transport: Transport): Tokens {
  const cache = new Map<string, Promise<InstallationToken>>();
  const keyOf = (repo: RepoRef): string => formatRepoRef(repo).toLowerCase();

  async function jwt(): Promise<string> {
    if (!/^[\w.]+$/.test(appId)) {
      throw new GitHubError(
        "auth",
        "That is not an App id. Copy the number shown as App ID on the App's settings page.",
      );
    }
    const auth = createAppAuth({ appId, privateKey: normalizePrivateKey(privateKey) });
    return (await auth({ type: "app" })).token;
  }

  async function mint(path: string, body: object, purpose: Purpose): Promise<InstallationToken> {
    const bearer = await jwt();
    const installation = await transport.read(
      { ...purpose, url: `${path}/installation`, schema: z.object({ id: z.number() }) },
      bearer,
    );
    const url = `/app/installations/${installation.data.id}/access_tokens`;
    return (await transport.read({ ...purpose, method: "POST", url, body, schema: InstallationToken }, bearer)).data;
  }

  function renew(repo: RepoRef): Promise<InstallationToken> {
    const minting = mint(repoPath(repo), { repositories: [repo.name] }, signingInTo(repo));
    cache.set(keyOf(repo), minting);
    minting.catch(() => cache.delete(keyOf(repo)));
    return minting;
  }

  return {
    forAccount: jwt,
    async forRepo(repo) {
      const cached = cache.get(keyOf(repo));
      const usable = cached && (await cached).expires_at.getTime() - Date.now() > RENEW_EARLY_MS;
      return (await (usable ? cached : renew(repo))).token;
    },
    forInstallation: async (path, permission, purpose) =>
      (await mint(path, { permissions: { [permission]: "read" } }, purpose)).token,
    forget: (repo) => cache.delete(keyOf(repo)),
    limitKey: ({ owner }) => owner.toLowerCase(),
  };
}
