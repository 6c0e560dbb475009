import { writeFile } from "node:fs/promises";
import path from "node:path";
import { findClone } from "@/lib/eval/case-checkout";
import { git } from "@/lib/git/git-process";
import { openLocalCheckout } from "@/lib/git/local-checkout";
import { findRepository, resolveCommit } from "@/lib/git/user-repository";
import type { ChangedFile } from "@/lib/review/diff";
import { Skipped, typedPath, type Bench } from "./bench";

const HONO = { repo: "honojs/hono", head: "28a9c128912de19f3fb28b00ae289c9b93f6f392" };

/** Real changes, by the number of their files. */
const RANGES = {
  6: { ...HONO, base: "d6c0b0de163a3b709e4dc57de0e0e8581aa08b7b" },
  45: { ...HONO, base: "b0c2d90eb07fefa6c06dc556c97ed8ecffc8b2c0" },
  463: { ...HONO, base: "9176c2bbfdd426d617c76597eadd2ad823732712" },
  7233: {
    repo: "sveltejs/svelte",
    base: "1369aa5cecd3f56bad98d450ac151d2b08ed0f57",
    head: "fe8a9ce31d5fb662b3953b318621ea364992e014",
  },
};
export type RangeSize = keyof typeof RANGES;

export interface Range {
  /** A repository with the branches `base` and `pr`, and `pr` checked out. */
  dir: string;
  files: ChangedFile[];
}

/** The user's clone is only read: the range gets a repository of its own, which borrows the objects. */
export function openRange(bench: Bench, size: RangeSize): Promise<Range> {
  return bench.once(`range ${size}`, async () => {
    const { repo, base, head } = RANGES[size];
    const { clones } = bench.options;
    const cloneDir = findClone(repo, clones && typedPath(clones));
    if (!cloneDir) {
      const command = `git clone --bare https://github.com/${repo} DIR/${repo.replace("/", "+")}`;
      throw new Skipped(`Run \`${command}\`, and pass \`--clones DIR\`.`);
    }
    const clone = await findRepository(cloneDir);
    for (const sha of [base, head]) await resolveCommit(clone, sha);

    const cwd = bench.newFolder();
    await git({ cwd }, ["init", "--quiet"]);
    await writeFile(path.join(cwd, ".git/objects/info/alternates"), `${path.join(clone.commonDir, "objects")}\n`);
    await git({ cwd }, ["branch", "base", base]);
    await git({ cwd }, ["checkout", "--quiet", "-b", "pr", head]);
    const { checkout, close } = await openLocalCheckout({ repoDir: cwd, base, head });
    return { dir: cwd, files: await checkout.changes().finally(close) };
  });
}
