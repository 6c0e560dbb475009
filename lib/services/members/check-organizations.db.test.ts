import { expect, test } from "vitest";
import { resolveCaller, userOf } from "@/lib/auth/resolve-caller";
import { startSession } from "@/lib/auth/sign-in-link";
import { withCookies } from "@/lib/auth/testing/with-cookies";
import { callerOfToken } from "@/lib/auth/token-caller";
import { db } from "@/lib/db/client";
import { accountIdOf } from "@/lib/github/person";
import { connectedShop } from "@/lib/services/inbox/testing/connected-shop";
import { invoke } from "@/lib/services/registry";
import { admitFromGitHub } from "./admit-from-github";
import { callerOfActor } from "./caller-of-actor";
import { checkOrganizations } from "./check-organizations";

const IN_ACME = { Acme: "active" } as const;
const CONNECTIONS = {
  "an App that may read members": { app: { members: "read" } },
  "a member's token": { scopes: ["repo", "read:org"], organizations: IN_ACME },
  "an App that may not": { app: { contents: "read" } },
  "an outsider's token": { scopes: ["repo", "read:org"], organizations: {} },
  "a token without the scope": { scopes: ["repo"], organizations: IN_ACME },
  "no token": {},
} as const;

/** A workspace that admits `acme`, and an employee with a session, a token and a trigger. */
async function employed(connection: keyof typeof CONNECTIONS) {
  await db().member.deleteMany({ where: { organization: { not: null } } });
  await db().admission.deleteMany();
  const { caller: admin, standIn } = await connectedShop("anonymous");
  const { workspaceId } = admin;
  const grant = CONNECTIONS[connection];
  if ("app" in grant) {
    const { appId, privateKey: secret } = await standIn.addApp({ slug: "helper", permissions: grant.app });
    await invoke(admin, "saveGitHubConnection", { address: standIn.url, kind: "app", appId, secret });
  } else if ("scopes" in grant) {
    await standIn.setPerson({ id: 1, login: "robot", organizations: grant.organizations });
    const secret = await standIn.addUser("robot", { scopes: [...grant.scopes] });
    await invoke(admin, "saveGitHubConnection", { address: standIn.url, kind: "token", secret });
  }
  await invoke(admin, "inviteFromGitHub", { kind: "organization", name: "acme", role: "admin" });
  await standIn.setPerson({ id: 2, login: "employee", organizations: IN_ACME });
  const person = { accountId: accountIdOf(standIn.apiUrl, 2), login: "employee", name: "E", organizations: ["Acme"] };
  const signIn = () => admitFromGitHub(person, null);
  const admitted = await signIn();
  if (!("user" in admitted)) throw new Error("Not admitted.");
  const headers = withCookies(await startSession(admitted.user.email, null, new Headers()));
  const { slug } = await db().workspace.findUniqueOrThrow({ where: { id: workspaceId } });
  const { actorId, ...caller } = await resolveCaller(headers, slug);
  const { secret } = await invoke({ ...caller, actorId }, "createApiToken", { name: "CI", scopes: [] });
  await db().trigger.create({
    data: { workspaceId, addedById: actorId, pipeline: "pr_review", rule: { event: "merged" } },
  });

  return {
    admin,
    standIn,
    headers,
    signIn,
    leave: (organizations = {}) => standIn.setPerson({ id: 2, login: "employee", organizations }),
    aDayPasses: () =>
      db().member.updateMany({ where: { workspaceId }, data: { confirmedAt: new Date(Date.now() - 25 * 3_600_000) } }),
    /** Checks, and then tells which of their session, token and trigger work. */
    async check() {
      await checkOrganizations();
      const tries = [resolveCaller(headers, slug), callerOfToken(secret), callerOfActor(actorId)];
      return (await Promise.allSettled(tries)).map((it) => it.status === "fulfilled" && it.value !== null);
    },
  };
}

const [ALL, NONE] = [
  [true, true, true],
  [false, false, false],
];

test.each(["an App that may read members", "a member's token"] as const)(
  "with %s, a member stays under any login, and a leaver loses everything",
  async (connection) => {
    const { admin, standIn, headers, check, aDayPasses } = await employed(connection);
    await aDayPasses();
    await standIn.setPerson({ id: 2, login: "renamed", organizations: IN_ACME });
    standIn.injectFault("listMembers", { kind: "hide-newest" });
    expect(await check()).toEqual(ALL);

    await standIn.setPerson({ id: 2, login: "renamed", organizations: { Acme: "pending" } });
    await standIn.setPerson({ id: 3, login: "employee", organizations: IN_ACME });
    expect(await Promise.all([check(), check()])).toEqual([NONE, NONE]);
    expect(await userOf(headers)).toBeNull();
    expect(await db().trigger.count({ where: { workspaceId: admin.workspaceId } })).toBe(0);
    const { entries } = await invoke(admin, "getAuditLog", { topic: "members", actor: "system" });
    expect(entries).toMatchObject([{ phrase: "removed E from the workspace, as they are no longer in acme" }]);
  },
);

test("an outage removes nobody, and asks nobody to sign in", async () => {
  const { standIn, check, leave, aDayPasses } = await employed("a member's token");
  await Promise.all([leave(), aDayPasses()]);
  standIn.injectFault("listMembers", { kind: "rate-limit", retryAfterSeconds: 3_000 });
  expect(await check()).toEqual(ALL);
  standIn.injectFault("getUserById", { kind: "status", status: 503 }, { times: 3 });
  expect(await check()).toEqual(ALL);
  expect(await check()).toEqual(NONE);
});

test("another admitted organization keeps a leaver in, with its role", async () => {
  const { admin, standIn, check, leave } = await employed("a member's token");
  await standIn.setPerson({ id: 1, login: "robot", organizations: { ...IN_ACME, partner: "active" } });
  await invoke(admin, "inviteFromGitHub", { kind: "organization", name: "partner", role: "viewer" });
  await leave({ partner: "active" });
  expect(await check()).toEqual(ALL);
  expect((await invoke(admin, "getMembers", {})).members[1]).toMatchObject({ organization: "partner", role: "viewer" });
});

test.each([
  ["an App that may not", "Members: read"],
  ["an outsider's token", "must be a member"],
  ["a token without the scope", "must be a member"],
  ["no token", "token or App is needed"],
] as const)("with %s, nobody is removed, and a sign-in counts for a day", async (connection, problem) => {
  const { admin, check, signIn, aDayPasses } = await employed(connection);
  expect(await check()).toEqual(ALL);
  const { members } = await invoke(admin, "getMembers", {});
  expect(members.map(({ checkProblem }) => checkProblem)).toEqual([null, expect.stringContaining(problem)]);
  await aDayPasses();
  expect(await check()).toEqual(NONE);
  await signIn();
  expect(await check()).toEqual(ALL);
});
