import { existsSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { editWorkTree } from "./edit-work-tree";
import { checkoutOfChange } from "./testing/checkout-of";
import { fixtureRepo, temporaryDir } from "./testing/fixture-repo";

const lines = (letters: string, end = "\n") => [...letters].map((letter) => letter + end).join("");

async function workTree(files: Parameters<ReturnType<typeof fixtureRepo>["write"]>[0]) {
  const checkout = await checkoutOfChange({ "gone.js": "x\n" }, { "a.js": lines("abcde") });
  const repo = fixtureRepo();
  repo.write({ "gone.js": "x\n", ...files });
  return {
    edit: (edits: Record<string, string | null>) => editWorkTree(repo.dir, checkout, edits),
    read: (path: string) => (existsSync(join(repo.dir, path)) ? readFileSync(join(repo.dir, path), "utf8") : null),
  };
}

test.each(["\n", "\r\n"])(
  "two patches and a person's edit to one file all stay, with lines that end in %j",
  async (end) => {
    const { edit, read } = await workTree({ "a.js": lines("abCde", end) });
    expect(await edit({ "a.js": lines("Abcde"), "test/new.js": "new\n", "gone.js": null })).toEqual(["a.js"]);
    await edit({ "a.js": lines("abcdE") });
    expect(["a.js", "test/new.js", "gone.js"].map(read)).toEqual([lines("AbCdE", end), "new\n", null]);
  },
);

test("a patch that would overwrite anything, or follow a symlink, changes nothing", async () => {
  const mine = { "a.js": lines("abCde"), "mine.js": "mine\n", "gone.js": "edited\n" };
  const { edit, read } = await workTree({ ...mine, link: { symlink: temporaryDir() } });
  for (const edits of [
    { "a.js": lines("abXde") },
    { "mine.js": "new\n" },
    { "gone.js": null },
    { "link/a.js": "new\n" },
  ])
    await expect(edit({ "new.js": "new\n", ...edits })).rejects.toMatchObject({ code: "conflict" });
  expect([...Object.keys(mine), "new.js", "link/a.js"].map(read)).toEqual([...Object.values(mine), null, null]);
});
