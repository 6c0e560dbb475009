import { mkdtemp, readFile, rm, writeFile } from "node:fs/promises";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { AppError } from "@/lib/app-error";
import type { GitRemote } from "@/lib/github/types";
import { mask } from "@/lib/secrets/mask";
import { git, GitError, type GitContext } from "./git-process";
import { networkErrorIn, networkVariables } from "./network";

export interface Connection {
  store: GitContext;
  remote: GitRemote;
  signal?: AbortSignal;
}

const ABSENT = /couldn't find remote ref|not our ref|unadvertised object|no such remote ref/i;
const REFUSED = /could not read Username|Authentication failed|returned error: 40[13]|repository .*not found/i;
/** Temporary failures: a busy or briefly broken server, or a cut connection. */
const PASSING = /(returned error:|HTTP) (429|5\d\d)|Empty reply|Connection reset|early EOF|unexpected disconnect/i;
const FETCH = ["fetch", "--quiet", "--no-tags", "--no-auto-gc", "--no-recurse-submodules"];
const RETRY_WAITS_MS = [500, 2_000];

export async function readBranchTip(connection: Connection, branch: string): Promise<string | null> {
  const ref = `refs/heads/${branch}`;
  const listing = await contact(connection, ["ls-remote", "--heads"], [ref]);
  const line = listing?.split("\n").find((each) => each.endsWith(`\t${ref}`));
  return line?.split("\t")[0] ?? null;
}

/** Null for a repository with no commit. */
export async function readDefaultBranch(connection: Connection): Promise<{ branch: string; sha: string } | null> {
  const listing = await contact(connection, ["ls-remote", "--symref"], ["HEAD"]);
  const [, branch, sha] = /^ref: refs\/heads\/(.+)\tHEAD\n(\w+)\tHEAD$/m.exec(listing ?? "") ?? [];
  return branch && sha ? { branch, sha } : null;
}

/** Brings in the objects of these refs or commits, or nothing if the remote lacks one. It writes no ref, so takes no lock. */
export async function fetchObjects(connection: Connection, sources: string[]): Promise<void> {
  await contact(connection, [...FETCH, "--no-write-fetch-head"], sources);
}

/**
 * The same for a branch and a ref. It gives the branch's tip, which saves asking the remote for that first. Null when
 * the remote lacks either, or the name could be read as a pattern.
 */
export async function fetchWithBranch(connection: Connection, branch: string, ref: string): Promise<string | null> {
  if (!/^[\w./-]+$/.test(branch)) return null;
  // Set up as a linked work tree is: it shares the objects and refs, and has a FETCH_HEAD that no other fetch overwrites.
  const own = await mkdtemp(join(tmpdir(), "control-center-fetch-"));
  try {
    await writeFile(join(own, "HEAD"), "ref: refs/heads/none\n");
    await writeFile(join(own, "commondir"), connection.store.cwd);
    const store = { ...connection.store, env: { ...connection.store.env, GIT_DIR: own } };
    if ((await contact({ ...connection, store }, FETCH, [`refs/heads/${branch}`, ref])) === null) return null;
    return /^(\w+)\t\tbranch /.exec(await readFile(join(own, "FETCH_HEAD"), "utf8"))?.[1] ?? null;
  } finally {
    await rm(own, { recursive: true, force: true });
  }
}

/** Fetches the newest commit without its files, which is the least that shows that fetching works. */
export async function tryFetch(connection: Connection): Promise<void> {
  await contact(connection, [...FETCH, "--no-write-fetch-head", "--depth=1", "--filter=tree:0"], ["HEAD"]);
}

/** With an empty `--force-with-lease`, the remote refuses if the branch exists, so no branch is ever moved. */
export async function createBranch(connection: Connection, branch: string, sha: string): Promise<void> {
  const ref = `refs/heads/${branch}`;
  await contact(connection, ["push", "--quiet", "--no-verify", `--force-with-lease=${ref}:`], [`${sha}:${ref}`]);
}

/** Git prints what the server says, and that may quote the request. */
function tokenOf({ authHeader }: GitRemote): string {
  const login = Buffer.from(authHeader?.split(" ").at(-1) ?? "", "base64").toString();
  return login.slice(login.indexOf(":") + 1);
}

/** Null when the remote lacks a ref or commit that was asked for. */
async function contact(
  connection: Connection,
  command: string[],
  refs: string[],
  [waitMs, ...laterWaits]: number[] = RETRY_WAITS_MS,
): Promise<string | null> {
  const { store, remote, signal } = connection;
  const context: GitContext = {
    ...store,
    // The system's config says where certificates are on some platforms.
    env: { ...store.env, GIT_ALLOW_PROTOCOL: "https:http:file", GIT_CONFIG_NOSYSTEM: "0" },
    config: {
      "credential.helper": "",
      // A pack arrives whole or not at all. Unpacked, a killed fetch could leave a commit without its files.
      "fetch.unpackLimit": "1",
      "http.lowSpeedLimit": "1",
      "http.lowSpeedTime": "120",
      // After a redirect, git would send the header to the new host.
      ...(remote.authHeader && { "http.extraHeader": remote.authHeader, "http.followRedirects": "false" }),
    },
  };
  context.env = { ...context.env, ...(await networkVariables(context, remote.url)) };
  try {
    return await git(context, [...command, "--", remote.url, ...refs], { signal });
  } catch (error) {
    if (!(error instanceof GitError)) throw error;
    const reason = mask(error.reason, tokenOf(remote), "[token]");
    const stopped = networkErrorIn(reason, remote.url);
    if (command[0] === "push") {
      if (stopped) throw stopped;
      const fix = REFUSED.test(error.reason) ? ' Pushing needs the permission "Contents: write".' : "";
      throw new AppError("upstream", `Could not push to ${remote.url}: ${reason}${fix}`);
    }
    if (ABSENT.test(error.reason)) return null;
    if (waitMs !== undefined && (stopped?.isPassing || PASSING.test(error.reason))) {
      await sleep(waitMs);
      return contact(connection, command, refs, laterWaits);
    }
    if (stopped) throw stopped;
    if (!REFUSED.test(error.reason)) throw new AppError("upstream", `Could not fetch ${remote.url}: ${reason}`);
    const fix = remote.authHeader
      ? "Check that the GitHub token or App is valid and may read the repository's contents."
      : "If the repository is private, connect GitHub with a token that may read its contents.";
    throw new AppError("forbidden", `Git was refused access to ${remote.url}. ${fix}`);
  }
}
