import { mkdtemp, readFile, rm, writeFile } from "node:fs/promises";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { AppError } from "@/lib/app-error";
import { withTemporaryFolder } from "@/lib/config/folders";
import type { GitRemote } from "@/lib/github/types";
import { mask } from "@/lib/secrets/mask";
import { plural } from "@/lib/util/format";
import { reportFetch, type OnFetchProgress } from "./fetch-progress";
import { git, GitError, type GitContext, type GitOptions } from "./git-process";
import { networkErrorIn, networkVariables } from "./network";
import { asPartial, PARTIAL_REMOTE } from "./object-store";

export interface Connection {
  store: GitContext;
  remote: GitRemote;
  signal?: AbortSignal;
  onProgress?: OnFetchProgress;
}

const ABSENT = /couldn't find remote ref|not our ref|unadvertised object|no such remote ref/i;
const REFUSED = /could not read Username|Authentication failed|returned error: 40[13]|repository .*not found/i;
const PROTECTED = /GH006|protected branch hook declined/;
const MOVED = /\(stale info\)|but expected|incorrect old value/;
/** Temporary failures: a busy or briefly broken server, or a cut connection. */
const PASSING = /(returned error:|HTTP) (429|5\d\d)|Empty reply|Connection reset|early EOF|unexpected disconnect/i;
/** A server that has stopped filtering sent a file as a change to one that was never fetched. */
const LACKS_BASE = /unresolved delta|from promisor remote/;
const FETCH = ["fetch", "--progress", "--no-tags", "--no-auto-gc", "--no-recurse-submodules"];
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

/**
 * Brings in these refs or commits with their ancestors and trees, or nothing if the remote lacks one. Files come too only
 * from a server that cannot filter. It writes no ref, so takes no lock.
 */
export async function fetchCommits(connection: Connection, sources: string[]): Promise<void> {
  const onProgress = reportFetch("the commits", connection.onProgress);
  await contact(connection, [...FETCH, "--no-write-fetch-head"], sources, { onProgress });
}

/** Brings in all of these blobs with one request, or throws. */
export async function fetchBlobs(connection: Connection, ids: string[]): Promise<void> {
  if (ids.length === 0) return;
  const fetched = await contact(claimingNothing(connection), [...FETCH, "--no-write-fetch-head", "--stdin"], [], {
    input: ids.map((id) => `${id}\n`).join(""),
    onProgress: reportFetch(plural(ids.length, "file"), connection.onProgress),
  });
  if (fetched !== null) return;
  throw new AppError(
    "not_found",
    `${connection.remote.url} no longer has some files of these commits. A force-push may have replaced them: review the pull request again.`,
  );
}

/**
 * `fetchCommits` for a branch and a ref. It gives the branch's tip, which saves asking the remote for that first. Null when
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
    const onProgress = reportFetch("the commits", connection.onProgress);
    if ((await contact({ ...connection, store }, FETCH, [`refs/heads/${branch}`, ref], { onProgress })) === null)
      return null;
    return /^(\w+)\t\tbranch /.exec(await readFile(join(own, "FETCH_HEAD"), "utf8"))?.[1] ?? null;
  } finally {
    await rm(own, { recursive: true, force: true });
  }
}

/** Fetches one commit without its files, which is the least that shows that fetching works. False if the remote lacks it. */
export async function tryFetch(connection: Connection, source = "HEAD"): Promise<boolean> {
  return (
    (await contact(connection, [...FETCH, "--no-write-fetch-head", "--depth=1", "--filter=tree:0"], [source])) !== null
  );
}

/**
 * Pushes a child of `parentSha`. The lease makes the remote refuse unless the branch is new, or stands exactly at the parent,
 * so nothing is ever forced. A plain push would also go through on a branch that was rewound or deleted.
 *
 * It pushes as a shallow clone of the parent would. Otherwise, once the remote's branches have all moved on, git would set out
 * to send the whole history, whose files are not here.
 *
 * @throws an `upstream` error when the push may have arrived, and another when it was refused
 */
export async function pushCommit(
  connection: Connection,
  branch: string,
  sha: string,
  parentSha: string,
  expected: "new" | "at parent",
): Promise<void> {
  const ref = `refs/heads/${branch}`;
  await withTemporaryFolder(join(tmpdir(), "control-center-push-"), async (dir) => {
    await writeFile(join(dir, "shallow"), `${parentSha}\n`);
    const store = { ...connection.store, env: { ...connection.store.env, GIT_SHALLOW_FILE: join(dir, "shallow") } };
    const push = ["push", "--quiet", "--no-verify", `--force-with-lease=${ref}:${expected === "new" ? "" : parentSha}`];
    await contact({ ...connection, store }, push, [`${sha}:${ref}`]);
  });
}

function pushError({ url }: GitRemote, reason: string): AppError {
  const said = `Could not push to ${url}: ${reason}`;
  if (PROTECTED.test(reason)) return new AppError("forbidden", `The branch is protected. ${said}`);
  if (MOVED.test(reason))
    return new AppError("conflict", "The branch was moved or deleted meanwhile, so nothing was pushed.");
  if (REFUSED.test(reason)) return new AppError("forbidden", `${said} Pushing needs the permission "Contents: write".`);
  return new AppError(/\[(remote )?rejected\]/.test(reason) ? "conflict" : "upstream", said);
}

/** Told of our commits, a server takes it that we have their files. */
function claimingNothing(connection: Connection): Connection {
  return { ...connection, store: { ...connection.store, config: { "fetch.negotiationAlgorithm": "noop" } } };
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
  options: GitOptions = {},
  [waitMs, ...laterWaits]: number[] = RETRY_WAITS_MS,
): Promise<string | null> {
  const { remote, signal } = connection;
  const isFetch = command[0] === "fetch";
  const store = isFetch ? asPartial(connection.store) : connection.store;
  const context: GitContext = {
    ...store,
    // The system's config says where certificates are on some platforms.
    env: { ...store.env, GIT_ALLOW_PROTOCOL: "https:http:file", GIT_CONFIG_NOSYSTEM: "0" },
    config: {
      ...store.config,
      [`remote.${PARTIAL_REMOTE}.url`]: remote.url,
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
    return await git(context, [...command, "--", isFetch ? PARTIAL_REMOTE : remote.url, ...refs], {
      ...options,
      signal,
    });
  } catch (error) {
    if (!(error instanceof GitError)) throw error;
    const reason = mask(error.reason, tokenOf(remote), "[token]");
    const stopped = networkErrorIn(reason, remote.url);
    if (command[0] === "push") {
      throw stopped ?? pushError(remote, reason);
    }
    if (ABSENT.test(error.reason)) return null;
    if (waitMs !== undefined && LACKS_BASE.test(error.reason))
      return contact(claimingNothing(connection), command, refs, options, laterWaits);
    if (waitMs !== undefined && (stopped?.isPassing || PASSING.test(error.reason))) {
      await sleep(waitMs);
      return contact(connection, command, refs, options, laterWaits);
    }
    if (stopped) throw stopped;
    if (!REFUSED.test(error.reason)) throw new AppError("upstream", `Could not fetch ${remote.url}: ${reason}`);
    const fix = remote.authHeader
      ? "Check that the GitHub token or App is valid and may read the repository's contents."
      : "If the repository is private, connect GitHub with a token that may read its contents.";
    throw new AppError("forbidden", `Git was refused access to ${remote.url}. ${fix}`);
  }
}
