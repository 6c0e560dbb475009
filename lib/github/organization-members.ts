import { z } from "zod";
import { GitHubError, unlessMissing } from "./github-error";
import { readAllPages } from "./pages";
import { accountIdOf } from "./person";
import type { Tokens } from "./tokens";
import type { Purpose } from "./failures";
import type { Transport } from "./transport";
import type { AccountId, GitHubConfig } from "./types";

const User = z.object({ id: z.int(), login: z.string() });
const Membership = z.object({ state: z.string() });

const pathOf = (organization: string): string => `/orgs/${encodeURIComponent(organization)}`;
const purposeOf = (group: string): Purpose => ({ action: `list the members of ${group}`, permission: "Members: read" });
const lacking = (message: string): GitHubError => new GitHubError("permission", message);

async function membersToken(tokens: Tokens, organization: string, purpose: Purpose): Promise<string> {
  const token = await tokens
    .forInstallation(pathOf(organization), "members", {
      ...purpose,
      whenMissing: `The App is not installed on ${organization}.`,
    })
    .catch((error: unknown) => {
      const isRefused = error instanceof GitHubError && error.fault === "refused" && /permissions/i.test(error.message);
      throw isRefused ? lacking(`The App lacks the "Members: read" permission on ${organization}.`) : error;
    });
  if (!token) throw lacking(`A GitHub token or App is needed to ${purpose.action}.`);
  return token;
}

export async function readTeamMembers(
  transport: Transport,
  tokens: Tokens,
  organization: string,
  slug: string,
): Promise<string[]> {
  const purpose = purposeOf(`${organization}/${slug}`);
  const token = await membersToken(tokens, organization, purpose);
  const url = `${pathOf(organization)}/teams/${encodeURIComponent(slug)}/members`;
  const whenMissing = `Seeing a team needs "Members: read", or a classic token's "read:org" scope.`;
  const { items } = await readAllPages(transport, { ...purpose, whenMissing, url, schema: z.array(User) }, token);
  return items.map(({ login }) => login);
}

export async function readMembersAmong(
  { apiUrl, credentials }: GitHubConfig,
  transport: Transport,
  tokens: Tokens,
  organization: string,
  people: AccountId[],
): Promise<Set<AccountId>> {
  const path = pathOf(organization);
  const purpose = purposeOf(organization);
  const token = await membersToken(tokens, organization, purpose);

  async function read<T>(url: string, schema: z.ZodType<T>): Promise<T | null> {
    return (await unlessMissing(transport.read({ ...purpose, url, schema }, token)))?.data ?? null;
  }

  async function isIn(userPath: string): Promise<boolean> {
    const user = await read(userPath, User);
    const membership = user && (await read(`${path}/memberships/${encodeURIComponent(user.login)}`, Membership));
    return membership?.state === "active";
  }

  // GitHub silently shows an outsider only the public members, so everyone else would seem to have left.
  if (credentials.kind === "token" && !(await isIn("/user")))
    throw lacking(`The token's user is not in ${organization}, or the token lacks the "read:org" scope.`);

  const { items } = await readAllPages(transport, { ...purpose, url: `${path}/members`, schema: z.array(User) }, token);
  const listed = new Set(items.map(({ id }) => accountIdOf(apiUrl, id)));
  const members = new Set<AccountId>();
  for (const person of people) {
    // Paging can skip someone, so each missing person is looked up individually.
    if (listed.has(person) || (await isIn(`/user/${person.split("/").at(-1)}`))) members.add(person);
  }
  return members;
}
