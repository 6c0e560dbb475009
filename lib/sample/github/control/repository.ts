import { mkdir, rename, rm, writeFile } from "node:fs/promises";
import path from "node:path";
import { formatRepoRef } from "@/lib/github/references";
import type { RepoRef } from "@/lib/github/types";
import { gitDirOf, resolveCommit } from "@/lib/sample/github/git";
import { readRefs } from "@/lib/sample/github/refs";
import { isNamed, nextId, timestamp, type Pull, type Repo, type RepoRole } from "@/lib/sample/github/state";
import { initBare, writeCommit, type Change, type FileMap } from "./history";
import { controlPull, type PullDetails, type StandInPull } from "./pull";
import { moveBranch, moveHead, repoIn, type Site } from "./site";

const PROTECTING_HOOK = `#!/bin/sh
ref=$(cut -d " " -f 3 | grep -xFf protected) || exit 0
echo "error: GH006: Protected branch update failed for $ref." >&2
exit 1
`;

export interface NewRepository extends RepoRef {
  files: FileMap;
  private?: boolean;
  defaultBranch?: string;
}

export interface NewPull extends PullDetails {
  title: string;
  /** Its first commit, on the base's tip. Left out, `branch` must exist and is taken as it is. */
  files?: FileMap;
  /** That commit's message; the title by default. */
  message?: string;
  /** `sample-author` by default. */
  author?: string;
  branch?: string;
  base?: string;
  /** Keeps the branch out of this repository, so only `refs/pull/N/head` leads to it. */
  fork?: boolean;
}

export interface StandInRepository {
  ref: RepoRef;
  url: string;
  /** The bare repository. */
  gitDir: string;
  /** Commits to the default branch, or to `branch`, which starts from there if it is new. Gives the SHA. */
  commit(change: Change & { branch?: string }): Promise<string>;
  openPull(pull: NewPull): Promise<StandInPull>;
  pull(number: number): StandInPull;
  /** Renames or transfers it. Go on with the control that this gives. */
  move(to: RepoRef): Promise<StandInRepository>;
  delete(): Promise<void>;
  /** From now on only this branch refuses a `git push`. */
  protect(branch: string): Promise<void>;
  setRole(login: string, role: RepoRole): Promise<void>;
  /** Gives its number, from the sequence that pull requests use too. */
  openIssue(issue: { title: string; body: string }): Promise<number>;
}

export async function createRepository(site: Site, options: NewRepository): Promise<StandInRepository> {
  const { owner, name, files, defaultBranch = "main" } = options;
  const control = controlRepository(site, { owner, name });
  await site.store.update(async (state) => {
    const fullName = formatRepoRef(options);
    if (state.repos.some((repo) => isNamed(repo, fullName))) throw new Error(`The stand-in already has ${fullName}.`);
    const repo: Repo = {
      id: nextId(state),
      owner,
      name,
      formerNames: [],
      createdAt: timestamp(),
      private: options.private ?? false,
      defaultBranch,
      commitsMade: 0,
      pulls: [],
      checks: [],
      checkRuns: [],
      roles: {},
      labelEvents: [],
      reactions: [],
      issues: [],
    };
    state.repos.push(repo);
    await initBare(control.gitDir, defaultBranch);
    const sha = await writeCommit(control.gitDir, repo, {
      files,
      message: "Start the project",
      parent: null,
      author: owner,
    });
    await moveBranch(control.gitDir, repo, defaultBranch, sha);
  });
  return control;
}

export function controlRepository(site: Site, { owner, name }: RepoRef): StandInRepository {
  const ref = { owner, name };
  const gitDir = gitDirOf(site.reposDir, ref);
  const pull = (number: number): StandInPull => controlPull(site, { ...ref, number });

  return {
    ref,
    url: `${site.url}/${owner}/${name}`,
    gitDir,
    pull,
    commit: ({ files, message = "Update the project", branch }) =>
      site.store.update(async (state) => {
        const repo = repoIn(state, ref);
        const refs = await readRefs(gitDir);
        const target = branch ?? repo.defaultBranch;
        const parent = refs.get(`refs/heads/${target}`) ?? refs.get(`refs/heads/${repo.defaultBranch}`) ?? null;
        const sha = await writeCommit(gitDir, repo, { files, message, parent, author: repo.owner });
        await moveBranch(gitDir, repo, target, sha);
        return sha;
      }),
    move: (to) =>
      site.store.update(async (state) => {
        const moved = controlRepository(site, to);
        Object.assign(repoIn(state, ref), moved.ref).formerNames.push(formatRepoRef(ref));
        for (const { repos } of [...state.tokens, ...state.apps]) {
          const index = repos?.findIndex((fullName) => isNamed(ref, fullName)) ?? -1;
          if (index >= 0) repos?.splice(index, 1, formatRepoRef(to));
        }
        await mkdir(path.dirname(moved.gitDir), { recursive: true });
        await rename(gitDir, moved.gitDir);
        return moved;
      }),
    delete: () =>
      site.store.update(async (state) => {
        state.repos.splice(state.repos.indexOf(repoIn(state, ref)), 1);
        await rm(gitDir, { recursive: true });
      }),
    async protect(branch) {
      await mkdir(path.join(gitDir, "hooks"), { recursive: true });
      await writeFile(path.join(gitDir, "protected"), `refs/heads/${branch}\n`);
      await writeFile(path.join(gitDir, "hooks/pre-receive"), PROTECTING_HOOK, { mode: 0o755 });
    },
    setRole: (login, role) => site.store.update((state) => void (repoIn(state, ref).roles[login.toLowerCase()] = role)),
    openIssue: (issue) =>
      site.store.update((state) => {
        const repo = repoIn(state, ref);
        const number = nextNumber(repo);
        repo.issues.push({ ...issue, number });
        return number;
      }),
    openPull: async (options) => pull(await site.store.update((state) => addPull(gitDir, repoIn(state, ref), options))),
  };
}

function nextNumber({ pulls, issues }: Repo): number {
  return pulls.length + issues.length + 1;
}

export async function addPull(gitDir: string, repo: Repo, options: NewPull): Promise<number> {
  const { title, files, message = title, author = "sample-author" } = options;
  const number = nextNumber(repo);
  const pull: Pull = {
    number,
    title,
    body: options.body ?? "",
    state: "open",
    draft: options.draft ?? false,
    author,
    headRef: options.branch ?? `change-${number}`,
    fork: options.fork ?? false,
    baseRef: options.base ?? repo.defaultBranch,
    heads: [],
    labels: options.labels ?? [],
    requestedReviewers: options.requestedReviewers ?? [],
    requestedTeams: options.requestedTeams,
    createdAt: timestamp(),
    updatedAt: timestamp(),
    patchOverrides: [],
    reviews: [],
    issueComments: [],
    replies: [],
    resolvedThreads: [],
  };
  repo.pulls.push(pull);
  const head = files
    ? await writeCommit(gitDir, repo, { files, message, parent: `refs/heads/${pull.baseRef}^0`, author })
    : await resolveCommit(gitDir, `refs/heads/${pull.headRef}`);
  await moveHead(gitDir, repo, pull, head);
  return number;
}
