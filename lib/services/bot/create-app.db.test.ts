import { afterEach, expect, test, vi } from "vitest";
import { seedMember, seedWorkspace } from "@/lib/db/testing/seed-workspace";
import { startShop } from "@/lib/sample/github/testing/shop";
import { invoke } from "@/lib/services/registry";

afterEach(() => void vi.unstubAllEnvs());

async function begin(wishes: object = {}) {
  const [{ standIn }, { caller }] = await Promise.all([startShop(), seedWorkspace()]);
  const input = { address: standIn.url, origin: "http://127.0.0.1:3000", ...wishes };
  const { action, manifest } = await invoke(caller, "beginGitHubApp", input);
  const page = await (await fetch(action, { method: "POST", body: new URLSearchParams({ manifest }) })).text();
  const [, code, state] = /code=(\w+)&state=(\w+)/.exec(page) ?? [];
  return { caller, manifest: JSON.parse(manifest), back: { code, state } };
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
