import { copyFileSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test, vi } from "vitest";
import { openLocalCheckout } from "./local-checkout";
import { fixtureRepo } from "./testing/fixture-repo";

async function staged(repoDir: string, base?: string) {
  const { checkout, close } = await openLocalCheckout({ repoDir, base, staged: true });
  try {
    const paths = (await checkout.changes()).map(({ path }) => path);
    return Object.fromEntries(
      await Promise.all(paths.map(async (path) => [path, await checkout.readFile(path, "head")])),
    );
  } finally {
    await close();
  }
}

test("only the staged part of a file is read, before the first commit too", async () => {
  const repo = fixtureRepo();
  repo.write({ "a.js": "staged\n" });
  repo.git("add", "a.js");
  repo.write({ "a.js": "staged\nnot staged\n", "new.js": "untracked\n" });
  const index = readFileSync(join(repo.dir, ".git/index"));
  expect(await staged(repo.dir)).toEqual({ "a.js": "staged\n" });
  expect(readFileSync(join(repo.dir, ".git/index"))).toEqual(index);
});

test("in a hook it is the index that git is about to commit, and never another repository's", async () => {
  const repo = fixtureRepo({ "a.js": "start\n" });
  repo.branch("change");
  repo.commit({ "b.js": "committed\n" });
  repo.write({ "a.js": "by commit -a\n" });
  repo.git("add", "a.js");
  copyFileSync(join(repo.dir, ".git/index"), join(repo.dir, ".git/next-index.lock"));
  repo.git("reset", "--quiet");
  vi.stubEnv("GIT_INDEX_FILE", ".git/next-index.lock");
  expect(await staged(repo.dir)).toEqual({ "a.js": "by commit -a\n" });
  vi.stubEnv("GIT_INDEX_FILE", join(repo.copy().dir, ".git/next-index.lock"));
  expect(await staged(repo.dir, "main")).toEqual({ "b.js": "committed\n" });
});
