import { beforeEach, expect, onTestFinished, test, vi } from "vitest";
import { db } from "@/lib/db/client";
import { seedWorkspace } from "@/lib/db/testing/seed-workspace";
import { startPrivateNetwork } from "@/lib/network/testing/private-network";
import type { StandInGitHub } from "@/lib/sample/github";
import { startTemporaryStandIn } from "@/lib/sample/github/testing/temporary-stand-in";
import { readSignInClient, saveSignInClient, signInCallbackUrl } from "@/lib/services/members/sign-in-client";
import { invoke } from "@/lib/services/registry";
import { finishGitHubSignIn, startGitHubSignIn } from "./github-sign-in";
import { ensureOwner } from "./owner";
import { callerIn, resolveCaller, userOf } from "./resolve-caller";
import { startSession } from "./sign-in-link";
import { withCookies } from "./testing/with-cookies";

let standIn: StandInGitHub;

beforeEach(async () => {
  standIn = await startTemporaryStandIn();
  onTestFinished(() => standIn.close());
  await saveSignInClient({ apiUrl: standIn.apiUrl, ...(await standIn.addOAuthClient(signInCallbackUrl())) });
  await db().admission.deleteMany();
});

async function visitGitHub(login: string | null) {
  const { location, cookies } = await startGitHubSignIn(new Headers());
  const answer = await fetch(location.replace("http://github.invalid", standIn.url), {
    redirect: "manual",
    headers: login ? { cookie: `dotcom_user=${login}` } : {},
  });
  return { query: new URL(answer.headers.get("location")!).searchParams, cookies };
}

async function signIn(person: Parameters<StandInGitHub["setPerson"]>[0], session: string[] = []) {
  await standIn.setPerson(person);
  const { query, cookies } = await visitGitHub(person.login);
  const end = await finishGitHubSignIn(query, withCookies([...cookies, ...session]));
  return { location: end.location, headers: withCookies(end.cookies) };
}

test("an invited login gets in, and is from then on known by its id", async () => {
  const { workspace, caller } = await seedWorkspace();
  await invoke(caller, "inviteFromGitHub", { kind: "login", name: " @Sample-Dev ", role: "member" });
  const first = await resolveCaller((await signIn({ id: 1, login: "sample-DEV" })).headers, workspace.slug);
  expect(await invoke(first, "getViewer", {})).toMatchObject({ role: "member", githubLogin: "sample-DEV" });
  await expect(invoke(first, "setGitHubLogin", { login: "other" })).rejects.toMatchObject({ code: "conflict" });

  const renamed = await resolveCaller((await signIn({ id: 1, login: "renamed" })).headers, workspace.slug);
  expect(renamed.userId).toBe(first.userId);
  expect((await invoke(renamed, "getViewer", {})).githubLogin).toBe("renamed");
  expect((await signIn({ id: 2, login: "sample-dev" })).location).toBe("/sign-in?error=not-invited");
  expect(await db().account.findMany({ where: { userId: first.userId } })).toMatchObject([{ accessToken: null }]);

  await invoke(caller, "removeMember", { userId: first.userId });
  expect((await signIn({ id: 1, login: "renamed" })).location).toBe("/sign-in?error=not-invited");
});

test("the code is redeemed through the proxy", async () => {
  const network = await startPrivateNetwork({ "github.invalid": standIn.url });
  onTestFinished(() => network.close());
  vi.stubEnv("HTTP_PROXY", network.proxyUrl);
  const client = await standIn.addOAuthClient(signInCallbackUrl());
  await saveSignInClient({ apiUrl: "http://github.invalid/api/v3", ...client });
  await invoke((await seedWorkspace()).caller, "inviteFromGitHub", {
    kind: "login",
    name: "colleague",
    role: "member",
  });
  expect((await signIn({ id: 77, login: "colleague" })).location).toBe("/");
  expect(network.seen[0].line).toBe("POST http://github.invalid/login/oauth/access_token 200");
});

test("a stranger gets no session and leaves no user, also with a typed login or a pending membership", async () => {
  const { caller } = await seedWorkspace();
  await invoke(caller, "setGitHubLogin", { login: "stranger" });
  await invoke(caller, "inviteFromGitHub", { kind: "organization", name: "acme", role: "member" });
  const users = await db().user.count();
  const { location, headers } = await signIn({ id: 1, login: "stranger", organizations: { acme: "pending" } });
  expect([location, await userOf(headers), await db().user.count()]).toEqual([
    "/sign-in?error=not-invited",
    null,
    users,
  ]);
});

test("a membership through an organization ends with leaving it, or with its invitation", async () => {
  const { workspace, caller } = await seedWorkspace();
  await invoke(caller, "inviteFromGitHub", { kind: "organization", name: "acme", role: "viewer" });
  const employee = { id: 1, login: "employee", organizations: { Acme: "active" } } as const;
  const { headers } = await signIn(employee);
  expect((await resolveCaller(headers, workspace.slug)).role).toBe("viewer");

  expect((await signIn({ ...employee, organizations: {} })).location).toBe("/sign-in?error=not-invited");
  expect(await userOf(headers)).toBeNull();

  const back = await resolveCaller((await signIn(employee)).headers, workspace.slug);
  await invoke(caller, "changeRole", { userId: back.userId, role: "admin" });
  await expect(invoke(caller, "removeMember", { userId: caller.userId })).rejects.toThrow("invited in person");
  const { admissions } = await invoke(caller, "getMembers", {});
  await invoke(caller, "revokeAdmission", { admissionId: admissions[0]!.id });
  expect((await invoke(caller, "getMembers", {})).members).toHaveLength(1);
});

test("someone who is signed in links their account, unless an admin's link signed them in", async () => {
  const [{ workspace, user }, other] = await Promise.all([seedWorkspace(), seedWorkspace()]);
  const person = { id: 1, login: "linked" };
  const confined = await startSession(user.email, workspace.id, new Headers());
  expect((await signIn(person, confined)).location).toBe("/sign-in?error=not-invited");

  await signIn(person, await startSession(user.email, null, new Headers()));
  expect((await userOf((await signIn(person)).headers))?.id).toBe(user.id);
  const theirs = await startSession(other.user.email, null, new Headers());
  expect((await signIn(person, theirs)).location).toBe("/sign-in?error=other-account");
});

test("declining, another browser's answer and a wrong secret each say so", async () => {
  const declined = await visitGitHub(null);
  expect((await finishGitHubSignIn(declined.query, withCookies(declined.cookies))).location).toContain("github-denied");
  expect((await finishGitHubSignIn((await visitGitHub("any")).query, new Headers())).location).toContain(
    "github-failed",
  );
  await saveSignInClient({ ...(await readSignInClient())!, clientSecret: "wrong" });
  expect((await signIn({ id: 1, login: "any" })).location).toContain("github-failed");
});

test("only the owner changes the client, and the environment's serves when none is saved", async () => {
  const draft = { address: standIn.url, clientId: "saved", clientSecret: "hidden-secret" };
  await expect(invoke((await seedWorkspace()).caller, "saveGitHubSignIn", draft)).rejects.toThrow("only the owner");
  await ensureOwner();
  const owner = (await callerIn("main", { id: "owner", name: "Owner" }))!;
  await expect(invoke({ ...owner, confined: true }, "saveGitHubSignIn", draft)).rejects.toThrow("only the owner");
  await invoke(owner, "saveGitHubSignIn", draft);
  const stored = [
    await db().signInClient.findMany(),
    await db().event.findMany(),
    await invoke(owner, "getGitHubSignIn", {}),
  ];
  expect(JSON.stringify(stored)).not.toContain("hidden-secret");

  await invoke(owner, "removeGitHubSignIn", {});
  expect((await startGitHubSignIn(new Headers())).location).toContain("github-off");
  vi.stubEnv("GITHUB_CLIENT_ID", "ambient");
  vi.stubEnv("GITHUB_CLIENT_SECRET", "secret");
  vi.stubEnv("GITHUB_API_URL", standIn.apiUrl);
  expect((await startGitHubSignIn(new Headers())).location).toMatch(
    new RegExp(`^${standIn.url}/login/.*client_id=ambient`),
  );
});
