import { GitHubError } from "./github-error";
import { readAllPages, readAllPagesIfChanged, readNewest, type Listing } from "./pages";
import { laterOf, type RateLimit, type Resource } from "./rate-limit";
import type { Tokens } from "./tokens";
import type { Call, Transport } from "./transport";
import type { RepoRef } from "./types";

/** Calls about one repository, each signed with the token for it. */
export interface RepoClient {
  get<T>(repo: RepoRef, call: Call<T>): Promise<T>;
  list<T>(repo: RepoRef, call: Call<T[]>): Promise<T[]>;
  listIfChanged<T>(repo: RepoRef, call: Call<T[]>, etag: string | null): Promise<Listing<T> | null>;
  listNewest<T>(
    repo: RepoRef,
    call: Call<T[]>,
    etag: string | null,
    wanted: (item: T) => boolean,
  ): Promise<Listing<T> | null>;
  write<T>(repo: RepoRef, call: Call<T>): Promise<T>;
  rateLimit(repo: RepoRef, resource: Resource): RateLimit | null;
}

export function createRepoClient(transport: Transport, tokens: Tokens): RepoClient {
  const rateLimits = new Map<string, RateLimit>();
  const keyOf = (repo: RepoRef, resource: string): string => `${resource} ${tokens.limitKey(repo)}`;

  function metered<T>(repo: RepoRef, call: Call<T>): Call<T> {
    return {
      ...call,
      onRateLimit(heard) {
        const key = keyOf(repo, heard.resource);
        rateLimits.set(key, laterOf(rateLimits.get(key), heard));
      },
    };
  }

  /** An installation token can be revoked early, and keeps the permissions that it was minted with. */
  function dropRefusedToken(repo: RepoRef, error: unknown): boolean {
    return error instanceof GitHubError && ["auth", "permission"].includes(error.fault) && tokens.forget(repo);
  }

  async function reading<T>(repo: RepoRef, read: (token: string | null) => Promise<T>): Promise<T> {
    const token = await tokens.forRepo(repo);
    try {
      return await read(token);
    } catch (error) {
      if (!dropRefusedToken(repo, error)) throw error;
      return read(await tokens.forRepo(repo));
    }
  }

  async function tokenToWrite(repo: RepoRef, action: string): Promise<string> {
    const token = await tokens.forRepo(repo).catch((error: unknown) => {
      // Only getting the token may have gone through. The write itself was never sent.
      throw error instanceof GitHubError && error.fault === "unclear"
        ? new GitHubError("unreachable", error.message)
        : error;
    });
    if (token) return token;
    throw new GitHubError("auth", `A GitHub token or App is needed to ${action}. Connect one in Settings.`);
  }

  return {
    get: (repo, call) => reading(repo, async (token) => (await transport.read(metered(repo, call), token)).data),
    list: (repo, call) =>
      reading(repo, async (token) => (await readAllPages(transport, metered(repo, call), token)).items),
    listIfChanged: (repo, call, etag) =>
      reading(repo, (token) => readAllPagesIfChanged(transport, metered(repo, call), token, etag)),
    listNewest: (repo, call, etag, wanted) =>
      reading(repo, (token) => readNewest(transport, metered(repo, call), token, etag, wanted)),
    rateLimit: (repo, resource) => rateLimits.get(keyOf(repo, resource)) ?? null,
    async write(repo, call) {
      const token = await tokenToWrite(repo, call.action);
      try {
        return (await transport.write(metered(repo, call), token)).data;
      } catch (error) {
        dropRefusedToken(repo, error);
        throw error;
      }
    },
  };
}
