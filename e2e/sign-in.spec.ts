import { readdirSync, readFileSync } from "node:fs";
import type { APIRequestContext } from "@playwright/test";
import { createSignInLink } from "@/lib/auth/sign-in-link";
import { env } from "@/lib/config/env";
import { packagePath } from "@/lib/config/package-path";
import { announce } from "@/lib/db/announce";
import { db } from "@/lib/db/client";
import { seedWorkspace } from "@/lib/db/testing/seed-workspace";
import { expect, expectAccessible, test } from "./support/test";

/** The address of every page in app/, so that a new one is covered from the day it is added. */
function everyPage(slug: string) {
  return readdirSync(packagePath("app"), { recursive: true, encoding: "utf8" })
    .filter((file) => /(^|\/)page\.tsx$/.test(file) && !file.startsWith("sign-in"))
    .map(
      (file) =>
        `/${file}`
          .replace(/\/\(.*?\)|\/page\.tsx$/g, "")
          .replace("[workspace]", slug)
          .replace(/\[.*?\]+/g, "1") || "/",
    );
}

/** Sends what the browser sends for `runCommand`. */
async function postCommand(request: APIRequestContext, page: string, args: unknown[]) {
  const manifest = JSON.parse(
    readFileSync(packagePath("dist/web/.next/server/server-reference-manifest.json"), "utf8"),
  );
  const id = Object.keys(manifest.node).find((it) => manifest.node[it].exportedName === "runCommand")!;
  const headers = { "Next-Action": id, "Content-Type": "text/plain" };
  return (await request.post(page, { headers, data: JSON.stringify(args) })).text();
}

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
    await expectAccessible(page);
  });
}

test("a stranger gets nothing from any page", async ({ page }) => {
  const { workspace } = await seedWorkspace();
  for (const address of everyPage(workspace.slug)) {
    const response = await page.request.get(address, { maxRedirects: 0 });
    expect(await response.text(), address).not.toContain(workspace.name);
    await page.goto(address);
    await expect(page, address).toHaveURL("/sign-in");
  }
});

test("a stranger gets nothing from queries, commands or the event stream", async ({ request }) => {
  const { workspace } = await seedWorkspace();
  const { useCases } = await import("@/lib/services/registry");
  const api = `/api/w/${workspace.slug}`;
  expect((await request.get(`${api}/events`)).status()).toBe(401);
  for (const [name, { kind }] of Object.entries(useCases)) {
    if (kind === "command") {
      const answer = await postCommand(request, `/w/${workspace.slug}`, [workspace.slug, name, {}]);
      expect(answer, name).toContain('"code":"unauthenticated"');
    } else {
      expect((await request.get(`${api}/queries/${name}?input={}`)).status(), name).toBe(401);
      expect((await request.post(`${api}/queries/${name}`, { data: {} })).status(), name).toBe(401);
    }
  }
});

test("no endpoint signs up, sends a link or makes a workspace", async ({ request }) => {
  for (const endpoint of ["sign-up/email", "sign-in/magic-link", "organization/create"]) {
    const response = await request.post(`/api/auth/${endpoint}`, { data: { email: "stranger@example.test" } });
    expect(response.status(), endpoint).toBe(404);
  }
});

test("a member of one workspace gets nothing from another", async ({ page, workspace }) => {
  const { slug } = (await seedWorkspace()).workspace;
  expect((await page.request.get(`/w/${slug}`)).status()).toBe(404);
  expect((await page.request.get(`/api/w/${slug}/events`)).status()).toBe(404);
  expect(await postCommand(page.request, workspace.url, [slug, "any", {}])).toContain("not a member");
});

test("a member's event stream reports a change as it happens", async ({ context, workspace }) => {
  const cookie = (await context.cookies()).map(({ name, value }) => `${name}=${value}`).join("; ");
  const response = await fetch(new URL(`/api/w/${workspace.slug}/events`, workspace.url), { headers: { cookie } });
  const events = response.body!.pipeThrough(new TextDecoderStream()).getReader();
  expect((await events.read()).value).toContain("data: changed");
  await announce(db(), workspace.id);
  expect((await events.read()).value).toContain("data: changed");
  await events.cancel();
});
