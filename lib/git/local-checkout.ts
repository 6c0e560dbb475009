import { copyFile, mkdtemp, rm, writeFile } from "node:fs/promises";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { AppError } from "@/lib/app-error";
import type { Checkout } from "@/lib/ports/checkout";
import { redact } from "@/lib/secrets/redact";
import { findBase } from "./find-base";
import { GitCheckout } from "./git-checkout";
import { git, gitLookup, splitRecords, type GitContext } from "./git-process";
import { initStore, storeAt } from "./object-store";
import { emptyCommit, snapshotIndex, snapshotWorkTree } from "./snapshot";
import { findRepository, headCommit, resolveCommit, type NamedCommit, type UserRepository } from "./user-repository";

const MAX_DESCRIBED_COMMITS = 50;

export interface LocalCheckoutOptions {
  /** Any folder of the repository. */
  repoDir: string;
  base?: string;
  /** Without it, HEAD and the uncommitted work on top of it. */
  head?: string;
  /** The index in place of the work tree, against HEAD unless there is a `base`. */
  staged?: boolean;
}

/** Where a local change is read from. */
export interface LocalSource {
  repository: UserRepository;
  store: GitContext;
  /** The user's own commit. The checkout's head is another only where there is uncommitted work on top of it. */
  tipSha: string;
}

export interface LocalCheckout {
  checkout: Checkout;
  local: LocalSource;
  title: string;
  description: string;
  /** Removes the temporary folder that the checkout reads through. */
  close(): Promise<void>;
}

export async function openLocalCheckout({ repoDir, base, head, staged }: LocalCheckoutOptions): Promise<LocalCheckout> {
  const repository = await findRepository(repoDir);
  const dir = await mkdtemp(join(tmpdir(), "control-center-"));
  const close = (): Promise<void> => rm(dir, { recursive: true, force: true });
  try {
    const store = await borrowObjects(repository, dir);
    const { tip, target, headSha } = await (staged
      ? stagedChange(repository, store, base)
      : branchChange(repository, store, base, head));
    const [mergeBaseSha, summary] = await Promise.all([
      gitLookup(store, ["merge-base", target.sha, headSha]),
      describe(store, `${target.sha}..${tip.sha}`, headSha === tip.sha ? "No changes" : "Uncommitted changes"),
    ]);
    if (!mergeBaseSha) {
      const fix = repository.shallow
        ? "This is a shallow clone: run `git fetch --unshallow` (with actions/checkout, set fetch-depth: 0)."
        : "Pass --base with the branch that this work started from.";
      throw new AppError("invalid", `${tip.name} and ${target.name} have no commit in common. ${fix}`);
    }
    const checkout = new GitCheckout(store, { headSha, baseSha: target.sha, mergeBaseSha });
    return { checkout, local: { repository, store, tipSha: tip.sha }, ...summary, close };
  } catch (error) {
    await close();
    throw error;
  }
}

interface Change {
  tip: NamedCommit;
  target: NamedCommit;
  headSha: string;
}

async function branchChange(
  repository: UserRepository,
  store: GitContext,
  base: string | undefined,
  head: string | undefined,
): Promise<Change> {
  // Runs in parallel for speed, but an error about the head is reported first: with no commits there is no base either.
  const findingBase = findBase(repository, base, head);
  findingBase.catch(() => {});
  const tip = await resolveCommit(repository, head ?? "HEAD");
  const target = await findingBase;
  const headSha = head === undefined ? await snapshotWorkTree(repository, store, tip.sha, target.sha) : tip.sha;
  return { tip, target, headSha };
}

async function stagedChange(repository: UserRepository, store: GitContext, base: string | undefined): Promise<Change> {
  const tip = { name: "HEAD", sha: (await headCommit(repository)) ?? (await emptyCommit(store)) };
  const target = base === undefined ? tip : await findBase(repository, base);
  return { tip, target, headSha: await snapshotIndex(repository, store, tip.sha) };
}

/** The address of the `origin` remote, without any credentials in it; null when there is none. */
export async function originUrl(repoDir: string): Promise<string | null> {
  const { context } = await findRepository(repoDir);
  const url = await gitLookup(context, ["config", "--get", "remote.origin.url"]);
  return url?.replace(/^(https?:\/\/)[^/]*@/i, "$1") ?? null;
}

/** A store that sees the repository's objects, but none of its config or attributes. */
async function borrowObjects({ commonDir, objectFormat, shallow }: UserRepository, dir: string): Promise<GitContext> {
  await initStore(dir, objectFormat);
  await writeFile(join(dir, "objects/info/alternates"), `${join(commonDir, "objects")}\n`);
  if (shallow) await copyFile(join(commonDir, "shallow"), join(dir, "shallow"));
  return storeAt(dir);
}

/** The first commit gives the title. The description is its body, or every message when there are several. */
async function describe(
  store: GitContext,
  range: string,
  untitled: string,
): Promise<Pick<LocalCheckout, "title" | "description">> {
  const log = await git(store, ["log", "-z", "--reverse", "--no-merges", "--format=%s%n%n%b", range]);
  const all = splitRecords(log);
  const messages = await Promise.all(all.slice(0, MAX_DESCRIBED_COMMITS).map((message) => redact(message.trim())));
  if (all.length > messages.length) messages.push(`(${all.length - messages.length} more not shown)`);
  const [title, ...body] = (messages[0] ?? "").split("\n");
  return {
    title: title || untitled,
    description: messages.length > 1 ? messages.join("\n\n") : body.join("\n").trim(),
  };
}
