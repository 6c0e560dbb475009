import { randomUUID } from "node:crypto";
import type { Range } from "@/bench/ranges";
import { git } from "@/lib/git/git-process";
import type { StandInGitHub, StandInPull } from "@/lib/sample/github";

const AUTHOR = { "user.name": "sample-author", "user.email": "sample-author@example.invalid" };

/** Puts the range on the stand-in as two commits, without the history behind them. */
export async function rangeRepository(
  gitHub: StandInGitHub,
  range: Range,
): Promise<{ openPull(): Promise<StandInPull> }> {
  const repository = await gitHub.createRepository({ owner: "bench", name: randomUUID(), files: { "a.js": "" } });
  const inRange = async (...args: string[]): Promise<string> =>
    (await git({ cwd: range.dir, config: AUTHOR }, args)).trim();
  const base = await inRange("commit-tree", "-m", "Base", "base^{tree}");
  const head = await inRange("commit-tree", "-m", "Change", "-p", base, "pr^{tree}");
  await inRange("push", "--force", repository.gitDir, `${base}:refs/heads/main`);
  return {
    async openPull() {
      const branch = randomUUID();
      await inRange("push", repository.gitDir, `${head}:refs/heads/${branch}`);
      return repository.openPull({ title: `Change ${range.files.length} files`, branch });
    },
  };
}
