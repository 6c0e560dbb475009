import { z } from "zod";
import { readAllPages } from "./pages";
import { createTransport } from "./transport";
import type { AccountId } from "./types";

export interface GitHubPerson {
  accountId: AccountId;
  login: string;
  name: string;
  /** Those that they are an active member of, as far as the token may tell. */
  organizations: string[];
}

const UserResponse = z.object({ id: z.number().int(), login: z.string(), name: z.string().nullish() });
const Memberships = z.array(z.object({ state: z.string(), organization: z.object({ login: z.string() }) }));

export function accountIdOf(apiUrl: string, id: number): AccountId {
  return `${new URL(apiUrl).host}/${id}`;
}

export function isAccountOn(apiUrl: string, accountId: AccountId): boolean {
  return accountId.startsWith(`${new URL(apiUrl).host}/`);
}

/** Whose token this is. GitHub refuses one that is no person's. */
export async function readOwnAccount(
  apiUrl: string,
  token: string,
): Promise<Pick<GitHubPerson, "accountId" | "login">> {
  const transport = createTransport({ apiUrl, credentials: { kind: "token", token } });
  const { data } = await transport.read(
    { action: "say whose token this is", url: "/user", schema: UserResponse },
    token,
  );
  return { accountId: accountIdOf(apiUrl, data.id), login: data.login };
}

/** Who has just signed in, by the token that GitHub gave for them. */
export async function readGitHubPerson(apiUrl: string, token: string): Promise<GitHubPerson> {
  const transport = createTransport({ apiUrl, credentials: { kind: "token", token } });
  const purpose = { action: "say who is signing in", whenMissing: `${apiUrl} is not the root of GitHub's API.` };
  const [{ data: user }, memberships] = await Promise.all([
    transport.read({ ...purpose, url: "/user", schema: UserResponse }, token),
    readAllPages(transport, { ...purpose, url: "/user/memberships/orgs", schema: Memberships }, token),
  ]);
  return {
    accountId: accountIdOf(apiUrl, user.id),
    login: user.login,
    name: user.name?.trim() || user.login,
    organizations: memberships.items.filter(({ state }) => state === "active").map((it) => it.organization.login),
  };
}
