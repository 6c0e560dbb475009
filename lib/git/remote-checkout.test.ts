import { once } from "node:events";
import { readdirSync, rmSync, writeFileSync } from "node:fs";
import { createServer, type RequestListener } from "node:http";
import type { AddressInfo } from "node:net";
import { join } from "node:path";
import { describe, expect, it, onTestFinished } from "vitest";
import { CachedClone } from "./cached-clone";
import { fetchCommits } from "./remote";
import { fetchPull, openRemoteCheckout } from "./remote-checkout";
import { FixtureRepo, fixtureRepo, sharedDir, temporaryDir } from "./testing/fixture-repo";

const offline = () => Promise.reject(new Error("The network was used."));

/** A pull request from a fork: no branch of the repository holds its head. */
const origin = fixtureRepo({ a: "a\n" }, sharedDir());
const mergeBaseSha = origin.sha();
const baseSha = origin.commit({ upstream: "u\n" });
origin.git("switch", "--detach", mergeBaseSha);
origin.commit({ b: "b\n" });
const headSha = origin.pushPull(7);

function forkPull() {
  const repo = origin.copy();
  const pull = { cacheDir: temporaryDir(), remote: repo.remote, number: 7, headSha, baseRef: "main" };
  return { repo, pull, cacheDir: pull.cacheDir, commits: { headSha, baseSha, mergeBaseSha } };
}

async function serve(listener: RequestListener) {
  const server = createServer(listener).listen(0, "127.0.0.1");
  onTestFinished(() => void server.close().closeAllConnections());
  await once(server, "listening");
  return `http://127.0.0.1:${(server.address() as AddressInfo).port}/o/r.git`;
}

describe("fetchPull", () => {
  it("fetches a fork's head, after which a checkout needs no network", async () => {
    const { pull, cacheDir, commits } = forkPull();
    expect(await fetchPull(pull)).toEqual(commits);
    const checkout = await openRemoteCheckout({ cacheDir, remote: offline, commits });
    expect(await checkout.changes()).toMatchObject([{ path: "b" }]);
    expect(readdirSync(cacheDir)).toEqual(["clone.git"]);
  });

  it.each(["lags", "was force-pushed", "is not there yet"])("gets the right head when the ref %s", async (state) => {
    const { repo, pull, commits } = forkPull();
    if (state === "is not there yet") repo.git("update-ref", "-d", "refs/pull/7/head");
    else repo.pushPull(7, state === "lags" ? "HEAD~" : "main");
    expect(await fetchPull(pull)).toEqual(commits);
  });

  it("keeps a reviewed commit through a force-push and garbage collection", async () => {
    const { repo, pull, cacheDir, commits } = forkPull();
    await fetchPull(pull);
    repo.rebase("main");
    const rebased = await fetchPull({ ...pull, headSha: repo.pushPull(7) });
    expect(rebased.mergeBaseSha).toBe(commits.baseSha);
    new FixtureRepo(join(cacheDir, "clone.git")).git("gc", "--prune=now");
    const earlier = await openRemoteCheckout({ cacheDir, remote: offline, commits });
    expect(await earlier.readFile("b", "head")).toBe("b\n");
  });

  it("shares a new clone with fetches that do not wait their turn", async () => {
    const { pull, cacheDir, commits } = forkPull();
    const otherProcess = async () => {
      const clone = await CachedClone.open(cacheDir);
      await fetchCommits({ store: clone.store, remote: pull.remote }, ["refs/pull/7/head", "refs/heads/main"]);
      await clone.keep(Object.values(commits));
    };
    const results = await Promise.all([fetchPull(pull), fetchPull(pull), otherProcess(), otherProcess()]);
    expect(results.slice(0, 2)).toEqual([commits, commits]);
    expect(new FixtureRepo(join(cacheDir, "clone.git")).git("fsck")).toBe("");
  });

  it("names what is missing", async () => {
    const { pull } = forkPull();
    await expect(fetchPull({ ...pull, baseRef: "ma*" })).rejects.toThrow("base branch ma* no longer exists");
    await expect(fetchPull({ ...pull, headSha: "1".repeat(40) })).rejects.toThrow("Commit 1111111 is not in");
    await expect(fetchPull({ ...pull, headSha: "../HEAD" })).rejects.toMatchObject({ code: "invalid" });
  });

  it("sends the header, and explains a refusal without prompting or repeating it", async () => {
    const { pull } = forkPull();
    const seen = new Set();
    const url = await serve((request, response) => {
      seen.add(request.headers.authorization);
      response.writeHead(401, { "www-authenticate": 'Basic realm="git"' }).end();
    });
    const fetching = fetchPull({ ...pull, remote: { url, authHeader: "Authorization: Basic c2VjcmV0" } });
    await expect(fetching).rejects.toMatchObject({ code: "forbidden", message: expect.not.stringContaining("c2Vj") });
    expect([...seen]).toEqual(["Basic c2VjcmV0"]);
  });

  it("does not carry the header through a redirect", async () => {
    const { pull } = forkPull();
    const seen: unknown[] = [];
    const elsewhere = await serve((request, response) => response.end(void seen.push(request.url)));
    const url = await serve((_, response) => response.writeHead(301, { location: `${elsewhere}/info/refs` }).end());
    await expect(fetchPull({ ...pull, remote: { url, authHeader: "Authorization: Basic eA==" } })).rejects.toThrow(
      "301",
    );
    expect(seen).toEqual([]);
  });

  it("tries again after a 5xx and a cut connection, and not for ever", async () => {
    let requests = 0;
    const url = await serve((_, response) => (++requests === 2 ? response.destroy() : response.writeHead(503).end()));
    await expect(fetchPull({ ...forkPull().pull, remote: { url, authHeader: null } })).rejects.toThrow("503");
    expect(requests).toBe(3);
  });

  it("stops when cancelled, and the next fetch works", async () => {
    const { pull, commits } = forkPull();
    const controller = new AbortController();
    const url = await serve(() => controller.abort(new Error("Cancelled")));
    const fetching = fetchPull({ ...pull, remote: { url, authHeader: null }, signal: controller.signal });
    await expect(fetching).rejects.toThrow("Cancelled");
    expect(await fetchPull(pull)).toEqual(commits);
  });
});

describe("a damaged clone", () => {
  const remove = (...paths: string[]) => paths.forEach((path) => rmSync(path, { recursive: true }));
  const damages: Record<string, (gitDir: string, firstPack: string) => void> = {
    "its objects": (gitDir) => remove(join(gitDir, "objects")),
    "the pack that a later one builds on": (_, pack) => remove(pack),
    "a pack's index": (_, pack) => remove(pack.replace(/pack$/, "idx")),
    "the end of a pack": (_, pack) => (remove(pack), writeFileSync(pack, "PACK")),
    "a pack and the record of packs": (gitDir, pack) => remove(pack, join(gitDir, "known-packs")),
    "a pack and its refs": (gitDir, pack) => remove(pack, join(gitDir, "refs")),
  };

  it.each(Object.keys(damages))("is fetched again when it has lost %s", async (lost) => {
    const { repo, pull, cacheDir } = forkPull();
    await fetchPull(pull);
    const packs = join(cacheDir, "clone.git/objects/pack");
    const firstPack = readdirSync(packs).find((name) => name.endsWith(".pack"))!;
    repo.commit({ c: "c\n" });
    const commits = await fetchPull({ ...pull, headSha: repo.pushPull(7) });
    damages[lost](join(cacheDir, "clone.git"), join(packs, firstPack));

    const [checkout, again] = await Promise.all([
      openRemoteCheckout({ cacheDir, remote: async () => repo.remote, commits }),
      fetchPull({ ...pull, headSha: commits.headSha }),
    ]);
    expect(again).toEqual(commits);
    expect(await checkout.changes()).toMatchObject([{ path: "b" }, { path: "c" }]);
  });

  it("is mended without the network when its objects are whole", async () => {
    const { pull, cacheDir, commits } = forkPull();
    await fetchPull(pull);
    remove(...["HEAD", "config", "known-packs"].map((name) => join(cacheDir, "clone.git", name)));
    const checkout = await openRemoteCheckout({ cacheDir, remote: offline, commits });
    expect(await checkout.changes()).toMatchObject([{ path: "b" }]);
  });
});

describe("openRemoteCheckout", () => {
  it("rebuilds an empty cache", async () => {
    const { repo, cacheDir, commits } = forkPull();
    const checkout = await openRemoteCheckout({ cacheDir, remote: async () => repo.remote, commits });
    expect(await checkout.readFile("upstream", "base_tip")).toBe("u\n");
  });
});
