import { expect, test, vi } from "vitest";
import { ensureOwner } from "@/lib/auth/owner";
import { callerIn, resolveCaller, userOf } from "@/lib/auth/resolve-caller";
import { startSession } from "@/lib/auth/sign-in-link";
import { withCookies } from "@/lib/auth/testing/with-cookies";
import { db } from "@/lib/db/client";
import { seedMember, seedWorkspace } from "@/lib/db/testing/seed-workspace";
import { gitHubConfigFor } from "@/lib/services/connections/github-for";
import { modelConfigFor } from "@/lib/services/connections/model-config-for";
import { invoke } from "@/lib/services/registry";
import type { Caller } from "@/lib/services/use-case";
import { acceptLink } from "./accept-link";

const tokenOf = ({ url }: { url: string }) => new URL(url).searchParams.get("token")!;
const invite = async (admin: Caller) => tokenOf(await invoke(admin, "createInvitationLink", { role: "viewer" }));

test("a link admits one person, and neither a blank name nor a member spends it", async () => {
  const { caller, user } = await seedWorkspace();
  const token = await invite(caller);
  expect(JSON.stringify([await db().admission.findMany(), await db().event.findMany()])).not.toContain(token);
  expect((await acceptLink(token, null, " \n")).status).toBe("invalid-name");
  expect(await acceptLink(token, user, "")).toMatchObject({ status: "accepted", session: null });

  const outcomes = await Promise.all([acceptLink(token, null, " New  Hire "), acceptLink(token, null, "New Hire")]);
  expect(outcomes.map(({ status }) => status).sort()).toEqual(["accepted", "invalid-link"]);
  expect((await invoke(caller, "getMembers", {})).members).toMatchObject([
    { isYou: true },
    { name: "New Hire", role: "viewer" },
  ]);
});

test("a link dies when it expires, is revoked, or its maker stops being an admin", async () => {
  const { caller, workspace } = await seedWorkspace();
  const revoked = await invite(caller);
  const admissionId = (await invoke(caller, "getMembers", {})).admissions[0]!.id;
  await expect(invoke((await seedWorkspace()).caller, "revokeAdmission", { admissionId })).rejects.toMatchObject({
    code: "not_found",
  });
  await invoke(caller, "revokeAdmission", { admissionId });
  const expired = await invite(caller);
  await db().admission.updateMany({ data: { expiresAt: new Date(0) } });
  const former = (await seedMember(workspace.id, "admin")).caller;
  const kept = await invite(former);
  await invoke(caller, "changeRole", { userId: former.userId, role: "member" });
  for (const token of [revoked, expired, kept, ""])
    expect((await acceptLink(token, null, "Late")).status).toBe("invalid-link");
});

test("a member's new link opens that workspace and nothing else of theirs", async () => {
  const [mine, theirs] = await Promise.all([seedWorkspace(), seedWorkspace()]);
  const userId = theirs.user.id;
  await expect(invoke(mine.caller, "createMemberLink", { userId })).rejects.toMatchObject({ code: "not_found" });
  await db().member.create({ data: { workspaceId: mine.workspace.id, userId, role: "admin" } });
  const outcome = await acceptLink(tokenOf(await invoke(mine.caller, "createMemberLink", { userId })), mine.user, "");
  if (outcome.status !== "accepted" || !outcome.session) throw new Error("The link gave no session.");
  const headers = withCookies(await startSession(outcome.session.email, outcome.session.confinedTo, new Headers()));

  const caller = await resolveCaller(headers, mine.workspace.slug);
  expect(caller.userId).toBe(userId);
  await expect(resolveCaller(headers, theirs.workspace.slug)).rejects.toMatchObject({ code: "not_found" });
  expect((await invoke(caller, "getViewer", {})).workspaces).toHaveLength(1);
  await expect(invoke(caller, "addWorkspace", { name: "More" })).rejects.toThrow("this workspace only");
  await expect(invoke(caller, "openSample", {})).rejects.toThrow("this workspace only");
  await expect(invoke(caller, "setGitHubLogin", { login: "other" })).rejects.toThrow("this workspace only");
});

test("whoever came by a member's link accepts an invitation as themselves, for that session only", async () => {
  const [first, second, third] = await Promise.all([seedWorkspace(), seedWorkspace(), seedWorkspace()]);
  const { user } = await seedMember(first.workspace.id);
  await db().member.create({ data: { workspaceId: third.workspace.id, userId: user.id, role: "admin" } });
  const signIn = async () => withCookies(await startSession(user.email, first.workspace.id, new Headers()));
  const headers = await signIn();
  const accept = async (token: string) => acceptLink(token, await userOf(headers), "");
  const opens = (slug: string, session = headers) => resolveCaller(session, slug).then(Boolean, () => false);

  expect(await accept(await invite(first.caller))).toMatchObject({ status: "accepted", session: null });
  expect(await accept(await invite(second.caller))).toMatchObject({ status: "accepted", session: null });
  const caller = await resolveCaller(headers, second.workspace.slug);
  expect(caller).toMatchObject({ userId: user.id, role: "viewer", confined: true });
  expect((await invoke(caller, "getViewer", {})).workspaces).toHaveLength(2);
  expect(await opens(second.workspace.slug, await signIn())).toBe(false);

  expect(await accept(await invite(third.caller))).toEqual({ status: "already-member" });
  expect(await opens(third.workspace.slug)).toBe(false);
  await accept(tokenOf(await invoke(third.caller, "createMemberLink", { userId: user.id })));
  expect([await opens(first.workspace.slug), await opens(third.workspace.slug)]).toEqual([true, true]);

  await invoke(second.caller, "removeMember", { userId: user.id });
  await db().member.create({ data: { workspaceId: second.workspace.id, userId: user.id, role: "admin" } });
  expect(await opens(second.workspace.slug)).toBe(false);
});

test("two admins who remove each other at once leave one, who cannot step down", async () => {
  const { caller, workspace } = await seedWorkspace();
  const other = (await seedMember(workspace.id, "admin")).caller;
  await Promise.allSettled([
    invoke(caller, "removeMember", { userId: other.userId }),
    invoke(other, "removeMember", { userId: caller.userId }),
  ]);
  const left = await db().member.findMany({ where: { workspaceId: workspace.id } });
  expect(left).toHaveLength(1);
  await expect(invoke(caller, "changeRole", { userId: left[0]!.userId, role: "viewer" })).rejects.toThrow(
    "needs an admin",
  );
});

test("removal from the last workspace signs a person out", async () => {
  const { caller, workspace } = await seedWorkspace();
  const { user } = await seedMember(workspace.id);
  const headers = withCookies(await startSession(user.email, null, new Headers()));
  await invoke(caller, "removeMember", { userId: user.id });
  expect(await userOf(headers)).toBeNull();
});

test("only the owner's workspaces use the environment's keys, and the owner stays their admin", async () => {
  vi.stubEnv("GH_TOKEN", "ambient-token");
  vi.stubEnv("OPENAI_API_KEY", "ambient-key");
  await ensureOwner();
  const owner = (await callerIn("main", { id: "owner", name: "Owner" }))!;
  const admin = (await seedMember(owner.workspaceId, "admin")).caller;
  async function add(maker: Caller) {
    const { slug } = await invoke(maker, "addWorkspace", { name: "Café Team" });
    return { slug, ...(await callerIn(slug, { id: maker.userId, name: maker.name }))! };
  }
  const [owners, others] = [await add(owner), await add(admin)];
  expect([owners.slug, others.slug]).toEqual(["cafe-team", expect.stringMatching(/^cafe-team-/)]);
  expect((await modelConfigFor(owners.workspaceId)).apiKey).toBe("ambient-key");
  await expect(modelConfigFor(others.workspaceId)).rejects.toMatchObject({ code: "not_configured" });
  expect((await gitHubConfigFor(others.workspaceId)).credentials).toEqual({ kind: "anonymous" });
  expect(await invoke(others, "getConnections", {})).toMatchObject({
    gitHub: { source: null },
    model: { source: null },
  });
  await expect(invoke(admin, "removeMember", { userId: "owner" })).rejects.toThrow("The owner stays");
});

test("being the admin of a sample lets nobody else in", async () => {
  const { caller, workspace } = await seedWorkspace();
  await db().workspace.update({ where: { id: workspace.id }, data: { isSample: true } });
  await expect(invite(caller)).rejects.toThrow("fixed");
  await expect(invoke(caller, "inviteFromGitHub", { kind: "login", name: "any", role: "admin" })).rejects.toThrow(
    "fixed",
  );
  await expect(invoke(caller, "addWorkspace", { name: "More" })).rejects.toThrow("fixed");
});
