import { mkdtemp, rm } from "node:fs/promises";
import { tmpdir } from "node:os";
import path from "node:path";
import { describe, expect, it, onTestFinished } from "vitest";
import { startStandInGitHub, type Persistence } from ".";
import { git } from "./git";
import { numberedFile, startShop, type Shop } from "./testing/shop";

async function temporaryDir() {
  const dir = await mkdtemp(path.join(tmpdir(), "stand-in-test-"));
  onTestFinished(() => rm(dir, { recursive: true, force: true }));
  return dir;
}

function get({ standIn }: Shop, path: string, headers = {}) {
  return fetch(`${standIn.apiUrl}/repos/acme/shop${path}`, { headers });
}

async function changedPaths(shop: Shop) {
  const files: { filename: string }[] = await (await get(shop, "/pulls/1/files")).json();
  return files.map((file) => file.filename);
}

describe("git over HTTP", () => {
  async function fetchFrom(url: string, refspec: string, token?: string) {
    const dir = await temporaryDir();
    await git(dir, ["init", "--bare"]);
    const auth = token ? ["-c", `http.extraHeader=Authorization: Basic ${btoa(`x-access-token:${token}`)}`] : [];
    await git(dir, [...auth, "fetch", `${url}.git`, refspec], { env: { GIT_TERMINAL_PROMPT: "0" } });
    return git(dir, ["rev-parse", "FETCH_HEAD"]);
  }

  it("serves a fork's pull request through its pull ref only", async () => {
    const { repo } = await startShop();
    const fork = await repo.openPull({ title: "From a fork", branch: "theirs", fork: true, files: { "a.ts": "a\n" } });
    expect(await fetchFrom(repo.url, "refs/pull/2/head")).toBe(await fork.headSha());
    await expect(fetchFrom(repo.url, "theirs")).rejects.toThrow(/couldn't find remote ref/);
  });

  it("serves a commit by SHA after it was force-pushed away, and refuses an unknown one", async () => {
    const { repo, pull } = await startShop();
    const before = await pull.headSha();
    await pull.forcePush({ files: { "b.ts": "b\n" } });
    expect(await fetchFrom(repo.url, before)).toBe(before);
    await expect(fetchFrom(repo.url, "1".repeat(40))).rejects.toThrow(/not our ref/);
  });

  it("gives a private repository only to a token that may read its contents", async () => {
    const { standIn, repo, pull, token } = await startShop({ private: true });
    const noContents = await standIn.addUser("limited", { permissions: { pull_requests: "write" } });
    const elsewhere = await standIn.addUser("outsider", { repos: ["acme/other"] });
    expect(await fetchFrom(repo.url, "change-1", token)).toBe(await pull.headSha());
    await expect(fetchFrom(repo.url, "main")).rejects.toThrow(/could not read Username/);
    await expect(fetchFrom(repo.url, "main", noContents)).rejects.toThrow(/403/);
    await expect(fetchFrom(repo.url, "main", elsewhere)).rejects.toThrow(/not found/);
  });
});

describe("history", () => {
  it("gives the same SHAs for the same steps", async () => {
    const shas = await Promise.all(
      [1, 2].map(async () => {
        const { repo, pull } = await startShop();
        await repo.commit({ files: { "up.ts": "up\n" } });
        return pull.rebase();
      }),
    );
    expect(shas[0]).toBe(shas[1]);
  });

  it.each(["rebase", "mergeBaseIn", "merge"] as const)("keeps upstream work out of the diff after %s", async (step) => {
    const shop = await startShop();
    const upstream = await shop.repo.commit({ files: { "up.ts": "up\n" } });
    expect(await changedPaths(shop)).toEqual(["cart.ts"]);
    await shop.pull[step]();
    expect(await changedPaths(shop)).toEqual(["cart.ts"]);
    const tip = step === "merge" ? "main" : "refs/pull/1/head";
    expect(await git(shop.repo.gitDir, ["merge-base", upstream, tip])).toBe(upstream);
    expect(await git(shop.repo.gitDir, ["show", `${tip}:cart.ts`])).toContain("changed 10");
  });

  it("diffs against the new base after a retarget", async () => {
    const shop = await startShop();
    await git(shop.repo.gitDir, ["branch", "release", await shop.pull.headSha()]);
    await shop.pull.push({ files: { "later.ts": "later\n" } });
    await shop.pull.retarget("release");
    expect(await changedPaths(shop)).toEqual(["later.ts"]);
  });
});

describe("files", () => {
  it("names files truly, and has no patch for a binary, a pure rename or a big diff", async () => {
    const shop = await startShop();
    await shop.repo.commit({ files: { link: "plain\n", "old.ts": "old\n" } });
    const files = {
      "big.json": "{}\n".repeat(2081),
      "cart.ts": null,
      "basket.ts": numberedFile(40),
      link: { symlink: "basket.ts" },
      "logo.png": new Uint8Array([0, 1, 2]),
      "old.ts": null,
      'Ñandú/[id] "x".py': "pay\n",
    };
    await shop.repo.openPull({ title: "Odd files", files });
    const listed: Record<string, string>[] = await (await get(shop, "/pulls/2/files")).json();
    expect(listed.map((file) => [file.filename, file.status, file.previous_filename, file.patch])).toEqual([
      ["basket.ts", "renamed", "cart.ts", undefined],
      ["big.json", "added", undefined, undefined],
      ["link", "changed", undefined, expect.stringContaining("+basket.ts")],
      ["logo.png", "added", undefined, undefined],
      ["old.ts", "removed", undefined, "@@ -1 +0,0 @@\n-old"],
      ['Ñandú/[id] "x".py', "added", undefined, "@@ -0,0 +1 @@\n+pay"],
    ]);
  });

  it("answers 406 for the diff of 301 files, and pages their list by 30", async () => {
    const shop = await startShop();
    const accept = { accept: "application/vnd.github.diff" };
    expect(await (await get(shop, "/pulls/1", accept)).text()).toContain("+changed 10");
    await shop.pull.push({ files: Object.fromEntries(Array.from({ length: 300 }, (_, i) => [`f${i}`, `${i}\n`])) });

    const diff = await get(shop, "/pulls/1", accept);
    expect([diff.status, (await diff.json()).errors[0].code]).toEqual([406, "too_large"]);
    const page = await get(shop, "/pulls/1/files");
    expect(await page.json()).toHaveLength(30);
    expect(page.headers.get("link")).toMatch(/\/repositories\/\d+\/pulls\/1\/files\?page=11>; rel="last"/);
  });
});

describe("the server", () => {
  it("answers 404 for an unknown route, and logs it", async () => {
    const shop = await startShop();
    expect((await get(shop, "/stargazers")).status).toBe(404);
    expect(shop.standIn.requests()).toMatchObject([
      { route: null, path: "/api/v3/repos/acme/shop/stargazers", status: 404 },
    ]);
  });

  it("leaves the global Response alone", async () => {
    const before = globalThis.Response;
    await get(await startShop(), "");
    expect(globalThis.Response).toBe(before);
  });

  it("shares one stored state between two copies, with no port or path in it", async () => {
    const reposDir = await temporaryDir();
    let stored = "null";
    const persistence: Persistence = {
      load: async () => JSON.parse(stored),
      edit: (work) => work(JSON.parse(stored), async (state) => void (stored = JSON.stringify(state))),
    };
    const web = await startStandInGitHub({ reposDir, persistence });
    const worker = await startStandInGitHub({ reposDir, persistence });
    onTestFinished(async () => void (await Promise.all([web.close(), worker.close()])));

    const repo = await web.createRepository({ owner: "acme", name: "shop", files: { a: "a\n" } });
    const pull = await repo.openPull({ title: "Change", files: { a: "b\n" } });
    const posted = await fetch(`${worker.apiUrl}/repos/acme/shop/pulls/1/reviews`, {
      method: "POST",
      headers: { authorization: `token ${await web.addUser("reviewer")}` },
      body: JSON.stringify({ event: "APPROVE" }),
    });

    expect((await posted.json()).html_url).toContain(worker.url);
    expect(await pull.reviews()).toMatchObject([{ author: "reviewer", state: "APPROVED" }]);
    expect(stored).not.toContain("127.0.0.1");
    expect(stored).not.toContain(reposDir);
  });
});
