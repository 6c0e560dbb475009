import { randomBytes } from "node:crypto";
import { existsSync, readdirSync, readFileSync, rmSync, statSync, symlinkSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { describe, expect, it, vi } from "vitest";
import type { GitRemote } from "@/lib/github/types";
import { startShop } from "@/lib/sample/github/testing/shop";
import { CachedClone } from "./cached-clone";
import { reportFetch } from "./fetch-progress";
import { git } from "./git-process";
import { pushChange } from "./push-change";
import { fetchPull, openRemoteCheckout } from "./remote-checkout";
import { FixtureRepo, fixtureRepo, sharedDir, temporaryDir } from "./testing/fixture-repo";

const ASSET_BYTES = 1_000_000;
const offline = () => Promise.reject(new Error("The network was used."));
const lines = (changed: Record<number, string>) =>
  Array.from({ length: 20 }, (_, index) => `${changed[index + 1] ?? `this is line ${index + 1}`}\n`).join("");

/** A small file that was edited, split in two and merged, beside a large asset that has since been deleted. */
const origin = fixtureRepo({ "asset.bin": randomBytes(ASSET_BYTES), notes: "first\n" }, sharedDir());
origin.git("config", "uploadpack.allowFilter", "true");
origin.commit({ old: lines({}) }, "Add");
origin.commit({ old: lines({ 1: "one" }) }, "Edit");
origin.branch("side");
origin.commit({ old: lines({ 1: "one", 20: "twenty" }) }, "Edit on a branch");
origin.switchTo("main");
origin.commit({ old: null, small: lines({ 1: "one", 5: "five" }) }, "Rename");
origin.merge("side");
const merged = { 1: "one", 5: "five", 20: "twenty" };
origin.commit({ small: null, app: lines({ ...merged, 8: "eight" }), twin: lines(merged) }, "Split");
const mergeBaseSha = origin.commit({ "asset.bin": null, notes: "at the merge base\n" });
const baseSha = origin.commit({ notes: "at the tip\n" });
origin.git("switch", "--detach", mergeBaseSha);
origin.commit({ app: lines({ ...merged, 8: "eight", 12: "twelve" }), notes: "at the head\n" }, "Propose");
const headSha = origin.pushPull(7);
const commits = { headSha, baseSha, mergeBaseSha };

function setUp(repo = origin) {
  const cacheDir = temporaryDir();
  const packDir = join(cacheDir, "clone.git/objects/pack");
  const pull = { cacheDir, remote: repo.remote, number: 7, headSha, baseRef: "main" };
  return {
    pull,
    packs: () => readdirSync(packDir).flatMap((name) => (name.endsWith(".pack") ? join(packDir, name) : [])),
    open: (remote: () => Promise<GitRemote> = async () => repo.remote, at = commits) =>
      openRemoteCheckout({ cacheDir, remote, commits: at }),
  };
}

const bytesOf = (files: string[]) => files.reduce((sum, file) => sum + statSync(file).size, 0);

describe("a clone of a repository with a large deleted asset", () => {
  it("costs little, says what it fetches, and then serves all three commits without the network", async () => {
    const { pull, packs, open } = setUp();
    const said: string[] = [];
    expect(await fetchPull({ ...pull, onProgress: (text) => said.push(text) })).toEqual(commits);
    expect(bytesOf(packs())).toBeLessThan(ASSET_BYTES / 100);
    expect(said.filter((text) => !text.includes("%"))).toEqual(["Fetching the commits", "Fetching 6 files"]);

    const checkout = await open(offline);
    expect(await checkout.changes()).toMatchObject([{ path: "app" }, { path: "notes" }]);
    for (const at of ["head", "base", "base_tip"] as const)
      expect((await checkout.search({ pattern: "at the", at, limit: 5 })).matches).toHaveLength(1);
    const folder = temporaryDir();
    await checkout.exportTree("base", folder);
    expect(readFileSync(join(folder, "notes"), "utf8")).toBe("at the merge base\n");
  });

  it("gives a file's history through renames, without the asset", async () => {
    const { packs, open } = setUp();
    const checkout = await open();
    const subjects = async (limit: number) => (await checkout.history("app", "head", limit)).map((it) => it.subject);
    expect(await subjects(9)).toEqual(["Propose", "Split", "Rename", "Edit on a branch", "Edit", "Add"]);
    expect(await subjects(3)).toEqual(["Propose", "Split", "Rename"]);
    expect(await checkout.history("", "head", 2)).toMatchObject([{ sha: headSha }, { sha: mergeBaseSha }]);
    expect(bytesOf(packs())).toBeLessThan(ASSET_BYTES / 100);
  });

  it("blames as a full clone does, without the asset", async () => {
    const { packs, open } = setUp();
    const blamed = await (await open()).blame("app", "head", 1, 20);
    expect(blamed.map(({ sha }) => sha)).toEqual(origin.git("blame", "-l", headSha, "--", "app").match(/^\w+/gm));
    expect(bytesOf(packs())).toBeLessThan(ASSET_BYTES / 100);
  });

  it("fails a history or a blame whose files cannot be fetched, and answers once they can", async () => {
    let remote = origin.remote;
    const checkout = await setUp().open(async () => remote);
    remote = { url: temporaryDir(), authHeader: null };
    await expect(checkout.history("app", "head", 9)).rejects.toThrow("Could not fetch");
    await expect(checkout.blame("app", "head", 1, 1)).rejects.toThrow("Could not fetch");
    remote = origin.remote;
    expect(await checkout.blame("app", "head", 1, 1)).toMatchObject([{ subject: "Edit" }]);
  });

  it("opens no checkout while the commits have come and their files have not", async () => {
    const { open } = setUp();
    const remote = vi.fn(offline as () => Promise<GitRemote>).mockResolvedValueOnce(origin.remote);
    await expect(open(remote)).rejects.toThrow("The network was used.");
    await expect(open(async () => fixtureRepo().remote)).rejects.toThrow("no longer has some files");
    expect(await (await open()).readFile("notes", "head")).toBe("at the head\n");
  });

  it("is shared with fetches that do not wait their turn, as those of other processes do not", async () => {
    const { pull, open } = setUp();
    const aliases = ["a", "b", "c"].map((name) => join(temporaryDir(), name));
    for (const alias of aliases) symlinkSync(pull.cacheDir, alias);
    const results = await Promise.all(aliases.map((cacheDir) => fetchPull({ ...pull, cacheDir })));
    expect(results).toEqual([commits, commits, commits]);
    expect(await (await open(offline)).readFile("notes", "base_tip")).toBe("at the tip\n");
  });

  it("is fetched again when it has lost the pack of its files, and not when it is whole", async () => {
    const { pull, packs, open } = setUp();
    await open();
    rmSync(join(pull.cacheDir, "clone.git/known-packs"));
    await open(offline);
    const holdsFiles = (pack: string) => origin.git("verify-pack", "-v", pack).includes(" blob ");
    rmSync(packs().find(holdsFiles)!);
    expect((await (await open()).search({ pattern: "at the head", at: "head", limit: 5 })).total).toBe(1);
  });

  it("goes on when the server stops filtering", async () => {
    const repo = origin.copy();
    const { pull, open } = setUp(repo);
    await open();
    repo.git("config", "uploadpack.allowFilter", "false");
    repo.switchTo("side");
    repo.commit({ old: lines({ 1: "one", 19: "nineteen", 20: "twenty" }) });
    const checkout = await open(offline, await fetchPull({ ...pull, headSha: repo.pushPull(7) }));
    expect(await checkout.changes()).toMatchObject([{ path: "old", additions: 1 }]);
  });

  it("builds on a full clone, and loses nothing when their packs are merged", async () => {
    const repo = origin.copy();
    const { pull, packs, open } = setUp(repo);
    const clone = await CachedClone.open(pull.cacheDir);
    await git(clone.store, ["-c", "fetch.unpackLimit=1", "fetch", repo.dir, "main", "refs/pull/7/head"]);
    await clone.keep(Object.values(commits));
    expect(await (await open(offline)).blame("app", "head", 1, 1)).toMatchObject([{ subject: "Edit" }]);

    repo.commit({ notes: "passing\n" });
    repo.commit({ notes: "pushed\n" });
    const pushed = await fetchPull({ ...pull, headSha: repo.pushPull(7) });
    const blobs = Array.from({ length: 50 }, (_, index) => `blob\ndata <<END\n${index}\nEND\ncheckpoint\n`);
    await git(clone.store, ["-c", "fastimport.unpackLimit=0", "fast-import", "--quiet"], { input: blobs.join("") });
    writeFileSync(join(clone.store.cwd, "config"), "[gc]\nautoDetach = false\n", { flag: "a" });
    await clone.compact();
    expect(packs().length).toBeLessThan(3);
    expect(existsSync(join(clone.store.cwd, "gc.log"))).toBe(false);
    const checkout = await open(offline, pushed);
    expect(await checkout.readFile("notes", "head")).toBe("pushed\n");
    expect(await checkout.blame("app", "head", 1, 1)).toMatchObject([{ subject: "Edit" }]);
  });
});

it("fetches a private repository's history with the token, and pushes after every branch has moved on", async () => {
  const { repo, pull, token } = await startShop({ private: true });
  const authHeader = `Authorization: Basic ${Buffer.from(`x-access-token:${token}`).toString("base64")}`;
  const [cacheDir, remote] = [temporaryDir(), { url: `${repo.url}.git`, authHeader }];
  await repo.commit({ files: { "cart.ts": "second\n" } });
  const sha = await repo.commit({ files: { "cart.ts": "third\n" } });
  const at = { headSha: sha, baseSha: sha, mergeBaseSha: sha };
  const checkout = await openRemoteCheckout({ cacheDir, remote: async () => remote, commits: at });

  await repo.commit({ files: { "later.ts": "later\n" } });
  await pull.push({ files: { "later.ts": "later\n" } });
  const change = { branch: "fix", parentSha: sha, edits: { "fix.ts": "fix\n" }, message: "Fix", date: new Date(0) };
  await pushChange({ ...change, cacheDir, remote, signal: new AbortController().signal });
  expect(new FixtureRepo(repo.gitDir).sha("fix~")).toBe(sha);
  expect(await checkout.blame("cart.ts", "head", 1, 1)).toMatchObject([{ sha }]);
});

it("reports how much has arrived, but not at each of git's lines", () => {
  vi.useFakeTimers();
  const said: string[] = [];
  const report = reportFetch("9 files", (text) => said.push(text));
  report("Receiving objects:  11% (1/9)\r");
  vi.advanceTimersByTime(2_000);
  report("remote: Counting objects: 100% (9/9), done.\n");
  report("Receiving objects:  44% (4/9), 3.20 MiB | 1.00 MiB/s\r");
  report("Receiving objects:  55% (5/9), 3.30 MiB | 1.00 MiB/s\r");
  expect(said).toEqual(["Fetching 9 files", "Fetching 9 files: 44%, 3.20 MiB"]);
});
