import { copyFile, mkdir } from "node:fs/promises";
import { join } from "node:path";
import { AppError } from "@/lib/app-error";
import type { Checkout, Commits } from "@/lib/ports/checkout";
import { GitCheckout } from "./git-checkout";
import { git, streamGit } from "./git-process";
import type { LocalSource } from "./local-checkout";

/** Names a commit's files, whoever committed them and when. */
export async function treeOf({ store }: LocalSource, commit: string): Promise<string> {
  return (await git(store, ["rev-parse", `${commit}^{tree}`])).trim();
}

/** The uncommitted work as a git pack, since it is in no repository once the checkout is closed. */
export function packSnapshot({ store, tipSha }: LocalSource, headSha: string): AsyncIterable<Buffer> {
  return streamGit(store, ["pack-objects", "--revs", "--stdout", "--quiet"], { input: `${headSha}\n^${tipSha}\n` });
}

/** A change as an earlier review saw it. Throws `not_found` where a part of it is gone or damaged. */
export async function reopenSnapshot(
  { store }: LocalSource,
  commits: Commits,
  packFile: string | null,
): Promise<Checkout> {
  try {
    if (packFile !== null) {
      const packs = join(store.cwd, "objects/pack");
      await mkdir(packs, { recursive: true });
      await copyFile(packFile, join(packs, "earlier.pack"));
      await git(store, ["index-pack", join(packs, "earlier.pack")]);
    }
    await git(store, ["rev-list", "--objects", "--quiet", commits.headSha, `^${commits.mergeBaseSha}`]);
  } catch (cause) {
    throw new AppError("not_found", "The change that was last reviewed is gone.", { cause });
  }
  return new GitCheckout(store, { ...commits, baseSha: commits.mergeBaseSha });
}
