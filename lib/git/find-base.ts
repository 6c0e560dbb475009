import { AppError } from "@/lib/app-error";
import { git } from "./git-process";
import { resolveCommit, type NamedCommit, type UserRepository } from "./user-repository";

interface Branch extends NamedCommit {
  ref: string;
  /** The ref that it tracks, or for `origin/HEAD` the one that it points at. */
  follows: string;
  checkedOut: boolean;
}

const USUAL_DEFAULTS = ["main", "master"];

/**
 * What a local change is compared against: the branch that it started from, as its remote has it.
 *
 * @param head undefined for the work tree
 */
export async function findBase(repository: UserRepository, base?: string, head?: string): Promise<NamedCommit> {
  const [branches, named] = await Promise.all([
    listBranches(repository),
    base === undefined ? null : resolveCommit(repository, base),
  ]);
  const upstreamOf = (branch: Branch | undefined): Branch | undefined => branches.get(branch?.follows ?? "");
  const local = (name: string): Branch | undefined => branches.get(`refs/heads/${name}`);
  const tip = head ?? "HEAD";
  const own = tip === "HEAD" ? [...branches.values()].find(({ checkedOut }) => checkedOut) : local(tip);

  if (named) {
    const upstream = upstreamOf(local(named.name));
    if (!upstream || upstream.sha === named.sha || !isCopyOf(upstream, named.name)) return named;
    // If the upstream already contains the head, the user named it to see what the local branch lacks.
    if (head !== undefined && (await commitsAhead(repository, tip, upstream)) === 0) return named;
    return nearest(repository, tip, [named, upstream]);
  }

  const tracked = upstreamOf(own);
  if (own && tracked && !isCopyOf(tracked, own.ref.slice("refs/heads/".length))) return tracked;
  const stated = upstreamOf(branches.get("refs/remotes/origin/HEAD"))?.ref.slice("refs/remotes/origin/".length);
  for (const name of stated ? [stated] : USUAL_DEFAULTS) {
    const remotes = ["origin", "upstream"].map((remote) => branches.get(`refs/remotes/${remote}/${name}`));
    const [first = local(name), ...others] = [upstreamOf(local(name)), ...remotes].filter((each) => each !== undefined);
    if (first) return nearest(repository, tip, [first, ...others]);
  }
  if (tracked) return tracked;
  throw new AppError(
    "invalid",
    "There is no upstream, origin/HEAD, main or master to compare against. Pass --base with a branch.",
  );
}

/** A branch that was pushed tracks its own copy, which says nothing of where it started. */
function isCopyOf({ ref }: Branch, name: string): boolean {
  return ref.startsWith("refs/remotes/") && ref.endsWith(`/${name}`);
}

/** Against a stale copy of a branch, the commits of others would count as the user's. The first wins a tie. */
async function nearest(
  repository: UserRepository,
  tip: string,
  copies: [NamedCommit, ...NamedCommit[]],
): Promise<NamedCommit> {
  if (copies.every(({ sha }) => sha === copies[0].sha)) return copies[0];
  const counts = await Promise.all(copies.map((copy) => commitsAhead(repository, tip, copy)));
  return copies[counts.indexOf(Math.min(...counts))] ?? copies[0];
}

async function commitsAhead({ context }: UserRepository, tip: string, { sha }: NamedCommit): Promise<number> {
  return Number(await git(context, ["rev-list", "--count", `^${sha}`, "--end-of-options", tip, "--"]));
}

async function listBranches({ context }: UserRepository): Promise<Map<string, Branch>> {
  const format = "--format=%(refname) %(objectname) %(upstream)%(symref) %(HEAD)";
  const rows = (await git(context, ["for-each-ref", format, "refs/heads", "refs/remotes"])).split("\n").slice(0, -1);
  return new Map(
    rows.map((row) => {
      const [ref = "", sha = "", follows = "", mark] = row.split(" ");
      return [ref, { ref, sha, follows, name: ref.replace(/^refs\/\w+\//, ""), checkedOut: mark === "*" }];
    }),
  );
}
