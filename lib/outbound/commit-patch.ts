import { z } from "zod";
import { AppError } from "@/lib/app-error";
import { cloneDir } from "@/lib/git/clone-dir";
import { whyProtected } from "@/lib/git/protected-paths";
import { advanceBranch, commitOnto, descendsFrom, remoteHas, type Clone } from "@/lib/git/push-change";
import { toRepoPath } from "@/lib/git/repo-path";
import type { GitHub } from "@/lib/github/github";
import { GitHubError } from "@/lib/github/github-error";
import type { PullBranch } from "@/lib/github/pull-branch";
import type { PullRef } from "@/lib/github/types";
import type { Edits } from "@/lib/ports/host-writer";
import { shortSha } from "@/lib/util/format";

/** It needs no marker: these fields always give the commit `sha`, which is looked for by that id. */
export const commitWriteSchema = z.object({
  kind: z.literal("commit"),
  key: z.string(),
  repositoryId: z.string(),
  parentSha: z.string(),
  sha: z.string(),
  /** In base64, since Postgres stores no NUL in JSON. Null removes the file. Emptied once the write has ended. */
  files: z.array(z.object({ path: z.string(), content: z.string().nullable() })),
  message: z.string(),
  date: z.string(),
});
export type CommitWrite = z.infer<typeof commitWriteSchema>;

interface Target {
  gitHub: GitHub;
  pull: PullRef;
}

/** Whatever rules a commit out beforehand. Only a push shows a protected branch or a missing permission. */
export function obstacleToCommit(branch: PullBranch, parentSha: string, paths: string[]): string | null {
  if (paths.length === 0) return "The patch changes nothing.";
  const [protectedFile] = paths.flatMap((path) => whyProtected(toRepoPath(path)) ?? []);
  if (protectedFile) return protectedFile;
  if (!branch.isOpen) return "The pull request is closed.";
  if (branch.isFork) return "The pull request's branch is in a fork, to which Control Center does not push.";
  if (branch.isDefault) return `${branch.name} is the default branch, to which Control Center never pushes.`;
  return branch.headSha === parentSha
    ? null
    : `The branch has moved from ${shortSha(parentSha)} to ${shortSha(branch.headSha)} since the fix was written.`;
}

/** Makes the commit in the clone only, to learn its id. */
export async function commitWriteOf(
  target: Target,
  { edits, ...fields }: Omit<CommitWrite, "kind" | "sha" | "files"> & { edits: Edits },
): Promise<CommitWrite> {
  const files = Object.entries(edits).map(([path, text]) => ({
    path,
    content: text === null ? null : Buffer.from(text).toString("base64"),
  }));
  const write = { ...fields, kind: "commit" as const, files };
  return { ...write, sha: await makeCommit(await cloneOf(target, write), write) };
}

/** Gives the commit's address. What it throws is a refusal only when nothing was pushed. */
export async function sendCommit(target: Target, write: CommitWrite): Promise<string> {
  const { parentSha, sha } = write;
  const paths = write.files.map(({ path }) => path);
  let refusal: string | null;
  try {
    const branch = await target.gitHub.getPullBranch(target.pull);
    refusal = obstacleToCommit(branch, parentSha, paths);
    if (refusal === null) {
      const clone = await cloneOf(target, write);
      if ((await makeCommit(clone, write)) !== sha) throw new AppError("invalid", "The stored patch is damaged.");
      await advanceBranch(clone, branch.name, sha, parentSha);
      return addressOf(branch, sha);
    }
  } catch (error) {
    if (!(error instanceof AppError) || error instanceof GitHubError || error.code === "upstream") throw error;
    refusal = error.message;
  }
  // What moved the branch may be an earlier push of this very commit, which arrived late.
  const address = await findCommit(target, write);
  if (address === null) throw new GitHubError("refused", refusal);
  return address;
}

/** Its address if the pull request has it, at its head or under later commits. */
export async function findCommit(target: Target, write: CommitWrite): Promise<string | null> {
  const branch = await target.gitHub.getPullBranch(target.pull);
  if (branch.isFork) return null;
  const found = await descendsFrom(await cloneOf(target, write), branch, write);
  return found ? addressOf(branch, write.sha) : null;
}

/** Before a second push: a branch that is back at the parent looks as if the first had never arrived. */
export async function refuseIfTakenBack(target: Target, write: CommitWrite): Promise<void> {
  try {
    const isThere = await remoteHas(await cloneOf(target, write), write.sha);
    if (!isThere || (await findCommit(target, write)) !== null) return;
  } catch (cause) {
    if (cause instanceof GitHubError) throw cause;
    throw new GitHubError("unreachable", "GitHub could not be asked whether it has the commit.", { cause });
  }
  throw new GitHubError(
    "refused",
    `Commit ${shortSha(write.sha)} reached GitHub but is not on the branch, so it was not pushed again.`,
  );
}

async function cloneOf({ gitHub, pull }: Target, { repositoryId }: Pick<CommitWrite, "repositoryId">): Promise<Clone> {
  return { cacheDir: cloneDir(repositoryId), remote: await gitHub.gitRemote(pull) };
}

function makeCommit(clone: Clone, { parentSha, files, message, date }: Omit<CommitWrite, "sha">): Promise<string> {
  const edits = Object.fromEntries(
    files.map(({ path, content }) => [path, content === null ? null : Buffer.from(content, "base64").toString()]),
  );
  return commitOnto(clone, { parentSha, edits, message, date: new Date(date) });
}

function addressOf({ htmlUrl }: PullBranch, sha: string): string {
  return `${htmlUrl}/commits/${sha}`;
}
