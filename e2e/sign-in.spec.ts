import { createSignInLink } from "@/lib/auth/sign-in-link";
import { env } from "@/lib/config/env";
import { announce, announceProgress } from "@/lib/db/announce";
import { db } from "@/lib/db/client";
import { seedWorkspace } from "@/lib/db/testing/seed-workspace";
import { expect, test } from "./support/test";

for (const host of ["127.0.0.1", "localhost"]) {
  test(`a link signs in once, on ${host}`, async ({ page, context }) => {
    const { workspace, user } = await seedWorkspace();
    const origin = `http://${host}:${env("PORT")}`;
    const link = await createSignInLink(user.email, origin);
    await context.request.head(link);

    await page.goto(link);
    await expect(page).toHaveURL(new RegExp(`^${origin}/w/${workspace.slug}`));

    await context.clearCookies();
    await page.goto(link);
    await expect(page).toHaveURL(`${origin}/sign-in?error=invalid-link`);
    await expect(page.getByText("control-center login-link").first()).toBeVisible();
  });
}

test("no endpoint signs up, sends a link or makes a workspace", async ({ request }) => {
  for (const endpoint of ["sign-up/email", "sign-in/magic-link", "organization/create"]) {
    const response = await request.post(`/api/auth/${endpoint}`, { data: { email: "stranger@example.test" } });
    expect(response.status(), endpoint).toBe(404);
  }
});

test("a member's event stream reports a change as it happens", async ({ context, workspace }) => {
  const cookie = (await context.cookies()).map(({ name, value }) => `${name}=${value}`).join("; ");
  const response = await fetch(new URL(`/api/w/${workspace.slug}/events`, workspace.url), { headers: { cookie } });
  const events = response.body!.pipeThrough(new TextDecoderStream()).getReader();
  expect((await events.read()).value).toContain('"anything"');
  await announce(db(), workspace.id);
  expect((await events.read()).value).toContain('"anything"');
  announceProgress(workspace.id);
  expect((await events.read()).value).toContain('"progress"');
  await events.cancel();
});

test("a batch answers each query by itself, and runs no command", async ({ context, workspace }) => {
  const post = (data: unknown) => context.request.post(`/api/w/${workspace.slug}/queries`, { data });
  const batch = ["getViewer", "openSample", "getPull"].map((name) => ({ name, input: {} }));
  expect((await (await post(batch)).json()).data).toMatchObject([
    { data: { role: "admin" } },
    { error: { code: "not_found" } },
    { error: { code: "invalid" } },
  ]);
  for (const bad of ["[", Array(51).fill(batch[0])]) expect((await post(bad)).status()).toBe(400);
});
