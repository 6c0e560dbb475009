import { describe, expect, test } from "vitest";
import { db } from "@/lib/db/client";
import { seedWorkspace } from "@/lib/db/testing/seed-workspace";
import { whileWritesDeadlock } from "@/lib/db/testing/while-writes-deadlock";
import { gitHubFor } from "@/lib/services/connections/github-for";
import { findPull } from "@/lib/services/pulls/find-pull";
import { refreshPull } from "@/lib/services/pulls/refresh-pull";
import { storePull, storePulls } from "@/lib/services/pulls/store-pull";
import { invoke } from "@/lib/services/registry";
import type { Caller } from "@/lib/services/use-case";
import { syncWorkspace } from "./sync-workspace";
import { connectedShop } from "./testing/connected-shop";
import { seedPass } from "./testing/seed-pass";

const FIRST = { owner: "acme", repo: "shop", number: 1 };
const files = { "new.ts": "new\n" };

async function groupsOf(caller: Caller, filter = {}) {
  const { groups } = await invoke(caller, "getInbox", filter);
  return Object.fromEntries(groups.map(({ group, rows }) => [group, rows.map(({ number }) => number)]));
}

const add = (caller: Caller, reference: string) => invoke(caller, "addToInbox", { reference });
const refresh = (caller: Caller) => invoke(caller, "refreshInbox", {});
const repositoryOf = ({ workspaceId }: Caller) => db().repository.findFirstOrThrow({ where: { workspaceId } });

describe("adding", () => {
  test("a repository is added once, however it is spelled", async () => {
    const { caller, repo } = await connectedShop();
    await Promise.all([add(caller, " ACME/Shop "), add(caller, `${repo.url}.git`), add(caller, `${repo.url}/pulls`)]);
    expect(await invoke(caller, "listRepositories", {})).toMatchObject([
      { fullName: "acme/shop", watched: true, openPulls: 1 },
    ]);
  });

  test("a pull request comes alone, and does not stop its repository being watched", async () => {
    const { caller, repo, pull } = await connectedShop();
    await repo.openPull({ title: "Another", files });
    expect(await add(caller, `${pull.url}/files?w=1`)).toEqual({ kind: "pull", ...FIRST });
    await refresh(caller);
    expect(await groupsOf(caller)).toEqual({ not_reviewed: [1] });

    await add(caller, "acme/shop");
    await add(caller, "acme/shop#1");
    expect(await invoke(caller, "listRepositories", {})).toMatchObject([{ watched: true, openPulls: 2 }]);
  });

  test("what cannot be added is named, and leaves nothing behind", async () => {
    const { caller, repo } = await connectedShop();
    await expect(add(caller, "acme/nothing")).rejects.toThrow("does not exist");
    await expect(add(caller, "acme/shop#99")).rejects.toThrow("acme/shop#99");
    await expect(add(caller, `${repo.url}/issues/1`)).rejects.toThrow("not a pull request");
    await expect(add(caller, "shop")).rejects.toThrow("not a repository");
    await expect(add(caller, " ")).rejects.toThrow("Enter owner/repo");
    expect(await invoke(caller, "listRepositories", {})).toEqual([]);
  });
});

describe("syncing", () => {
  test.each(["acme/shop", "acme/shop#1"])(
    "after adding %s, a push makes it stale and a merge takes it out",
    async (reference) => {
      const { caller, pull } = await connectedShop();
      await add(caller, reference);
      await seedPass(caller, 1, { status: "completed", verdict: {} });
      expect(await groupsOf(caller)).toEqual({ waiting: [1] });

      await pull.push({ files });
      await refresh(caller);
      expect(await groupsOf(caller)).toEqual({ stale: [1] });

      await pull.merge();
      await refresh(caller);
      expect(await groupsOf(caller)).toEqual({});
      expect((await findPull(caller, FIRST)).state).toBe("merged");
    },
  );

  test("of several workers one asks, with the ETag, and only when it is due", async () => {
    const { caller, standIn } = await connectedShop();
    await add(caller, "acme/shop");
    await Promise.all([1, 2, 3].map(() => syncWorkspace(caller.workspaceId, "due")));
    await syncWorkspace(caller.workspaceId, "due");
    expect(standIn.requests("listPulls").map(({ status }) => status)).toEqual([200, 304]);
  });

  test.each([
    ["token", 3],
    ["anonymous", 2],
  ] as const)("with %s access, opening the inbox brings the lists read to %d", async (kind, reads) => {
    const { caller, standIn } = await connectedShop(kind);
    await add(caller, "acme/shop");
    await syncWorkspace(caller.workspaceId, "due");
    await invoke(caller, "nudgeInbox", {});
    await syncWorkspace(caller.workspaceId, "due");
    expect(standIn.requests("listPulls")).toHaveLength(reads);
  });

  test("a failure keeps the list and shows its cause, until new credentials end it", async () => {
    const { caller, standIn } = await connectedShop();
    await add(caller, "acme/shop");
    await standIn.revokeTokens("reviewer");
    await refresh(caller);
    expect((await repositoryOf(caller)).syncError).toContain("rejected the token");
    expect(await groupsOf(caller)).toEqual({ not_reviewed: [1] });

    await invoke(caller, "saveGitHubConnection", {
      address: standIn.url,
      kind: "token",
      secret: await standIn.addUser("reviewer"),
    });
    await syncWorkspace(caller.workspaceId, "due");
    expect((await repositoryOf(caller)).syncError).toBeNull();
  });

  test("an inbox is not called empty before its first sync, or after one that failed", async () => {
    const { caller, standIn } = await connectedShop();
    const state = async () => (await invoke(caller, "getInbox", {})).sync;
    await whileWritesDeadlock('INSERT ON "PullRequest"', () => add(caller, "acme/shop").catch(() => null));
    expect(await state()).toBe("pending");
    standIn.injectFault("listPulls", { kind: "status", status: 403 });
    await refresh(caller);
    expect(await state()).toBe("failed");
    await refresh(caller);
    expect([await state(), await groupsOf(caller)]).toEqual(["synced", { not_reviewed: [1] }]);
  });

  test("a list that the database does not take is shown as a failure", async () => {
    const { caller, pull } = await connectedShop();
    await add(caller, "acme/shop");
    await pull.edit({ title: "Renamed" });
    await whileWritesDeadlock('INSERT OR UPDATE ON "PullRequest"', () => refresh(caller));
    expect((await repositoryOf(caller)).syncError).toContain("database was too busy");
  });

  test("a rate limit is waited out", async () => {
    const { caller, standIn } = await connectedShop();
    await add(caller, "acme/shop");
    standIn.injectFault("listPulls", { kind: "rate-limit", retryAfterSeconds: 3_000 });
    await refresh(caller);
    const { nextSyncAt, syncError } = await repositoryOf(caller);
    expect(syncError).toContain("rate limit");
    expect(nextSyncAt.getTime()).toBeGreaterThan(Date.now() + 2_000_000);
  });

  test("a pull request that a lagging list leaves out stays", async () => {
    const { caller, standIn, pull } = await connectedShop();
    await add(caller, "acme/shop");
    await pull.edit({ title: "Renamed" });
    standIn.injectFault("listPulls", { kind: "hide-newest" });
    await refresh(caller);
    expect(await findPull(caller, FIRST)).toMatchObject({ state: "open", title: "Renamed" });
  });
});

describe("stored pull requests", () => {
  test("an overtaken answer does not replace a newer one", async () => {
    const { caller, pull } = await connectedShop();
    await add(caller, pull.url);
    const { id, repositoryId } = await findPull(caller, FIRST);
    const older = {
      ...(await (await gitHubFor(caller.workspaceId)).getPull(pull.ref)),
      updatedAt: "2020-01-01T00:00:00Z",
    };
    const headSha = await pull.push({ files });
    expect(await refreshPull(id)).toMatchObject({ headSha });
    expect(await storePull(repositoryId, older)).toMatchObject({ headSha });
  });

  test("one is found in any case, but by no wildcard and in no other workspace", async () => {
    const { caller, standIn } = await connectedShop();
    const repo = await standIn.createRepository({ owner: "acme", name: "my_shop", files: { "a.ts": "" } });
    await add(caller, (await repo.openPull({ title: "Nul \0 in a title", files })).url);
    expect((await findPull(caller, { ...FIRST, owner: "ACME", repo: "My_Shop" })).title).toBe("Nul \uFFFD in a title");
    await expect(findPull(caller, { ...FIRST, repo: "my_sho_" })).rejects.toMatchObject({ code: "not_found" });

    const stranger = (await seedWorkspace()).caller;
    await expect(findPull(stranger, { ...FIRST, repo: "my_shop" })).rejects.toMatchObject({ code: "not_found" });
    expect(await groupsOf(stranger)).toEqual({});
  });

  test("a long group is capped with its total, and search reaches past the cap", async () => {
    const { caller, pull } = await connectedShop();
    await add(caller, pull.url);
    const info = await (await gitHubFor(caller.workspaceId)).getPull(pull.ref);
    const many = Array.from({ length: 150 }, (_, index) => ({ ...info, number: index + 1 }));
    await storePulls((await repositoryOf(caller)).id, many);
    const [group] = (await invoke(caller, "getInbox", {})).groups;
    expect([group?.total, group?.rows.length, group?.rows[0]?.number]).toEqual([150, 100, 150]);
    const [longer] = (await invoke(caller, "getInbox", { limits: { not_reviewed: 125 } })).groups;
    expect([longer?.rows.length, longer?.rows.at(-1)?.number]).toEqual([125, 26]);
    expect(await groupsOf(caller, { search: "#2" })).toEqual({ not_reviewed: [2] });
  });
});
