import { rmSync } from "node:fs";
import { join } from "node:path";
import { describe, expect, it } from "vitest";
import { fixtureRepo, temporaryDir } from "@/lib/git/testing/fixture-repo";
import { gitHubConfigFromEnvironment } from "@/lib/github/from-environment";
import type { Checkout } from "@/lib/ports/checkout";
import { startShop } from "@/lib/sample/github/testing/shop";
import { findClone, withCaseCheckout } from "./case-checkout";

const gitHub = gitHubConfigFromEnvironment({ GITHUB_API_URL: "http://127.0.0.1:1" });
const changedPaths = async (checkout: Checkout) => (await checkout.changes()).map(({ path }) => path);

function history() {
  const repo = fixtureRepo({ "a.ts": "a\n", "large.bin": "large\n" });
  const range = { repo: "acme/shop", base: repo.sha(), head: repo.commit({ "b.ts": "b\n" }) };
  const clonesDir = temporaryDir();
  const cloneAs = (name: string, ...flags: string[]) => repo.git("clone", ...flags, ".", join(clonesDir, name));
  return { repo, range, cloneAs, sources: { clonesDir, gitHub } };
}

describe("withCaseCheckout", () => {
  it("finds a clone under each of its usual names, bare or not", () => {
    const { cloneAs, sources } = history();
    for (const [name, ...flags] of [["shop.git", "--bare"], ["acme-shop"], ["acme+shop", "--bare"], ["acme/shop"]]) {
      cloneAs(name, ...flags);
      expect(findClone("acme/shop", sources.clonesDir)).toBe(join(sources.clonesDir, name));
    }
  });

  it("offers no revision that the head cannot reach", async () => {
    const { repo, range, cloneAs, sources } = history();
    repo.git("switch", "--create", "moved", range.base);
    const base = repo.commit({ "fix.ts": "fix\n" });
    cloneAs("shop");
    expect(await withCaseCheckout({ ...range, base }, sources, async ({ commits }) => commits)).toEqual({
      headSha: range.head,
      baseSha: range.base,
      mergeBaseSha: range.base,
    });
  });

  it("reads and searches a clone that lacks an unchanged file's content", async () => {
    const { repo, range, cloneAs, sources } = history();
    cloneAs("shop", "--bare");
    const blob = repo.sha("HEAD:large.bin");
    rmSync(join(sources.clonesDir, "shop/objects", blob.slice(0, 2), blob.slice(2)));
    await withCaseCheckout(range, sources, async (checkout) => {
      expect(await changedPaths(checkout)).toEqual(["b.ts"]);
      expect((await checkout.search({ pattern: "b", at: "head", limit: 5 })).matches).toHaveLength(1);
      expect((await checkout.search({ pattern: "absent", at: "head", limit: 5 })).matches).toEqual([]);
    });
  });

  it("fetches from GitHub with the token, once", async () => {
    const { standIn, pull, token } = await startShop({ private: true });
    const base = await pull.headSha();
    const range = { repo: "acme/shop", base, head: await pull.push({ files: { "tax.ts": "tax\n" } }) };
    const sources = { gitHub: gitHubConfigFromEnvironment({ GITHUB_API_URL: standIn.apiUrl, GH_TOKEN: token }) };
    expect(await withCaseCheckout(range, sources, changedPaths)).toEqual(["tax.ts"]);
    const requests = standIn.requests().length;
    expect(await withCaseCheckout(range, sources, changedPaths)).toEqual(["tax.ts"]);
    expect(standIn.requests()).toHaveLength(requests);
  });
});
