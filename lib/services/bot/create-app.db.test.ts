import { afterEach, expect, test, vi } from "vitest";
import { ensureOwner } from "@/lib/auth/owner";
import { db } from "@/lib/db/client";
import { seedMember, seedWorkspace } from "@/lib/db/testing/seed-workspace";
import { startShop } from "@/lib/sample/github/testing/shop";
import { readAppClient } from "@/lib/services/connections/github-app-client";
import { readSignInClient } from "@/lib/services/members/sign-in-client";
import { invoke } from "@/lib/services/registry";
import { OWNER_ID } from "@/lib/services/workspaces/create-workspace";

afterEach(() => void vi.unstubAllEnvs());

async function begin(wishes: object = {}, who: { userId?: string; confined?: boolean } = {}) {
  const [{ standIn }, seeded] = await Promise.all([startShop(), seedWorkspace()]);
  const caller = { ...seeded.caller, ...who };
  const input = { address: standIn.url, origin: "http://127.0.0.1:3000", ...wishes };
  const { action, manifest } = await invoke(caller, "beginGitHubApp", input);
  const page = await (await fetch(action, { method: "POST", body: new URLSearchParams({ manifest }) })).text();
  const [, code, state] = /code=(\w+)&state=(\w+)/.exec(page) ?? [];
  return { standIn, caller, manifest: JSON.parse(manifest), back: { code, state } };
}

test("with a public address the App gets a webhook, and its state serves one admin once", async () => {
  vi.stubEnv("CONTROL_CENTER_URL", "https://reviews.example.com");
  const { caller, manifest, back } = await begin({ checkRun: true });
  expect(manifest).toMatchObject({
    hook_attributes: { url: `https://reviews.example.com/api/github/webhook/${caller.workspaceId}` },
    default_permissions: { checks: "write", contents: "read" },
  });
  const others = [await seedMember(caller.workspaceId, "admin"), await seedWorkspace()];
  for (const other of others) await expect(invoke(other.caller, "finishGitHubApp", back)).rejects.toThrow("expired");

  await invoke(caller, "finishGitHubApp", back);
  expect(await invoke(caller, "getBot", {})).toMatchObject({ on: true, checkRun: true, webhook: { hasSecret: true } });
  await expect(invoke(caller, "finishGitHubApp", back)).rejects.toThrow("already used");
});

test.each(["http://localhost:3000", "http://192.168.1.20", "https://reviews.internal"])(
  "at %s it gets no webhook, and writes only to pull requests",
  async (url) => {
    vi.stubEnv("CONTROL_CENTER_URL", url);
    const { manifest } = await begin();
    expect(manifest).not.toHaveProperty("hook_attributes");
    const writes = Object.entries(manifest.default_permissions).filter(([, level]) => level === "write");
    expect(writes).toEqual([["pull_requests", "write"]]);
  },
);

async function create(who: Parameters<typeof begin>[1] = {}) {
  await ensureOwner();
  const { standIn, caller, back } = await begin({}, who);
  await invoke(caller, "finishGitHubApp", back);
  const { apps, oauthClients } = await standIn.state();
  const { signIn } = await invoke(caller, "getBot", {});
  return { standIn, caller, signIn, appId: String(apps[0]?.id), client: oauthClients[0] };
}

test("only the owner's App becomes the sign-in client, and it replaces none", async () => {
  await db().signInClient.deleteMany();
  expect((await create()).signIn).toBe("owner_only");
  expect((await create({ userId: OWNER_ID, confined: true })).signIn).toBe("owner_only");

  vi.stubEnv("GITHUB_CLIENT_ID", "from-the-environment");
  vi.stubEnv("GITHUB_CLIENT_SECRET", "its-secret");
  expect((await create({ userId: OWNER_ID })).signIn).toBe("other_client");
  vi.unstubAllEnvs();

  const first = await create({ userId: OWNER_ID });
  const second = await create({ userId: OWNER_ID });
  expect([first.signIn, second.signIn]).toEqual(["this_app", "other_client"]);
  expect((await readSignInClient())?.secret()).toBe(first.client?.clientSecret);
});

test("the App's client is kept encrypted with the connection, for as long as that is the same App", async () => {
  const { standIn, caller, appId, client } = await create();
  const { workspaceId } = caller;
  const stored = [
    db().connection.findMany({ where: { workspaceId } }),
    db().event.findMany({ where: { workspaceId } }),
  ];
  expect(JSON.stringify(await Promise.all(stored))).not.toContain(client?.clientSecret);

  await invoke(caller, "saveGitHubConnection", { address: standIn.url, kind: "app", appId });
  expect((await readAppClient(workspaceId))?.secret()).toBe(client?.clientSecret);
  await invoke(caller, "saveGitHubConnection", { address: standIn.url, kind: "app", appId: "7" });
  expect(await readAppClient(workspaceId)).toBeNull();
});
