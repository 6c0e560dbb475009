import { expect, test } from "vitest";
import { db } from "@/lib/db/client";
import { seedWorkspace } from "@/lib/db/testing/seed-workspace";
import { ensureOwner, OWNER_EMAIL } from "./owner";
import { resolveCaller } from "./resolve-caller";
import { createSignInLink, redeemSignInToken } from "./sign-in-link";
import { withCookies } from "./testing/with-cookies";

async function tokenFor(email: string) {
  return new URL(await createSignInLink(email, "http://127.0.0.1:3000")).searchParams.get("token")!;
}

async function signIn(email: string) {
  const cookies = await redeemSignInToken(await tokenFor(email), new Headers());
  return withCookies(cookies);
}

test("the owner is made once, as the admin of the workspace main, with one actor", async () => {
  await Promise.all([ensureOwner(), ensureOwner()]);
  const headers = await signIn(OWNER_EMAIL);
  const [first, second] = await Promise.all([resolveCaller(headers, "main"), resolveCaller(headers, "main")]);
  expect(first).toMatchObject({ name: "Owner", role: "admin" });
  expect(second).toEqual(first);
});

test("a link that is opened twice at once gives one session", async () => {
  const { user } = await seedWorkspace();
  const token = await tokenFor(user.email);
  await Promise.all([redeemSignInToken(token, new Headers()), redeemSignInToken(token, new Headers())]);
  expect(await db().session.count({ where: { userId: user.id } })).toBe(1);
});

test("an expired link gives no session", async () => {
  const token = await tokenFor((await seedWorkspace()).user.email);
  await db().verification.updateMany({ data: { expiresAt: new Date(0) } });
  expect(await redeemSignInToken(token, new Headers())).toEqual([]);
});

test("a link signs nobody up", async () => {
  expect(await redeemSignInToken(await tokenFor("stranger@example.test"), new Headers())).toEqual([]);
  expect(await db().user.count({ where: { email: "stranger@example.test" } })).toBe(0);
});

test("a caller needs a session and a membership", async () => {
  const [mine, theirs] = await Promise.all([seedWorkspace({ role: "viewer" }), seedWorkspace()]);
  const headers = await signIn(mine.user.email);
  expect(await resolveCaller(headers, mine.workspace.slug)).toEqual(mine.caller);
  await expect(resolveCaller(headers, theirs.workspace.slug)).rejects.toMatchObject({ code: "not_found" });
  await expect(resolveCaller(new Headers(), mine.workspace.slug)).rejects.toMatchObject({ code: "unauthenticated" });
});
