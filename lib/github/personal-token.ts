import { GitHubError } from "./github-error";
import type { Tokens } from "./tokens";
import type { Transport } from "./transport";

/** The token of a person, which another process may replace at any time. */
export interface PersonalToken {
  current(): Promise<string>;
  /** GitHub answered 401 to `token`. Gives one that may work, or throws. */
  replace(token: string): Promise<string>;
}

export function personalTokens({ current }: PersonalToken): Tokens {
  return { forAccount: current, forRepo: current, forInstallation: current, forget: () => false, limitKey: () => "" };
}

/** Sends again after a 401. That holds for a write too, since GitHub stored nothing. */
export function replacingToken(transport: Transport, { replace }: PersonalToken): Transport {
  async function send<T>(token: string | null, request: (token: string | null) => Promise<T>): Promise<T> {
    try {
      return await request(token);
    } catch (error) {
      if (!token || !(error instanceof GitHubError) || error.fault !== "auth") throw error;
      return request(await replace(token));
    }
  }
  return {
    read: (call, first) => send(first, (token) => transport.read(call, token)),
    readIfChanged: (call, first, etag) => send(first, (token) => transport.readIfChanged(call, token, etag)),
    write: (call, first) => send(first, (token) => transport.write(call, token)),
  };
}
