import { AppError } from "@/lib/app-error";
import type { CommitSummary } from "@/lib/ports/checkout";
import { redact } from "@/lib/secrets/redact";
import { fewAtOnce, git, GitError, splitRecords, type GitContext } from "./git-process";

const TIME_LIMIT_SECONDS = 30;

/** Makes sure that the store holds these blobs, or throws. */
export type ObtainBlobs = (ids: string[]) => Promise<void>;

interface Source {
  store: GitContext;
  /** For a store that lacks the files of earlier commits. */
  obtainBlobs?: ObtainBlobs;
}

/** A line of `--raw`. A merge has a status and a blob for each parent. */
interface Change {
  path: string;
  statuses: string;
  /** The parents' and then the commit's own; null where there is no file. */
  blobs: (string | null)[];
}

interface LogEntry {
  sha: string;
  parents: string[];
  /** As `summarize` takes them. */
  fields: string[];
  changes: Change[];
}

const LACKS_BLOB = /(cannot|unable to) read/i;
const RAW = ["-z", "--raw", "--no-abbrev"];

/**
 * Follows renames as blame does. `git log --follow` also looks for copies, so it reads every file of the commit before
 * the one that added this.
 */
export async function readHistory(
  source: Source,
  commit: string,
  path: string,
  limit: number,
): Promise<CommitSummary[]> {
  const every = path === "" ? ["--no-patch"] : ["--no-merges", "--full-history"];
  const found: LogEntry[] = [];
  let name = path;
  let entries = await readLog(source.store, commit, name, [...every, `--max-count=${limit}`]);
  for (let entry = entries.shift(); entry; entry = entries.shift()) {
    if (found.push(entry) === limit) break;
    const [renamed] = await renamesIn(source, entry, name);
    if (!renamed) continue;
    // From the start again, since a branch may have changed the file under its old name meanwhile.
    const { sha } = entry;
    const earlier = await readLog(source.store, commit, renamed.path, every);
    entries = earlier.slice(earlier.findIndex((each) => each.sha === sha) + 1);
    name = renamed.path;
  }
  return Promise.all(found.map(({ fields }) => summarize(fields)));
}

export async function readBlame(
  source: Source,
  commit: string,
  path: string,
  startLine: number,
  endLine: number,
): Promise<(CommitSummary & { line: number })[]> {
  if (!Number.isInteger(startLine) || !Number.isInteger(endLine) || startLine < 1 || endLine < startLine) {
    throw new AppError("invalid", "Lines count from 1, and the last cannot come before the first.");
  }
  const args = ["blame", "--line-porcelain", `-L${startLine},${endLine}`, commit, "--", path];
  const output = await walk(source.store, args).catch(async (error: unknown) => {
    if (source.obtainBlobs && error instanceof GitError && LACKS_BLOB.test(error.reason)) {
      await source.obtainBlobs(await versionsOf(source, commit, path));
      return walk(source.store, args);
    }
    const pastTheEnd = error instanceof GitError && error.reason.includes("has only");
    throw pastTheEnd ? new AppError("invalid", `The ${error.reason}.`) : error;
  });
  // Each line's headers end with its content, after a tab.
  const entries = output.split(/\n\t[^\n]*\n/).slice(0, -1);
  return Promise.all(
    entries.map(async (entry, index) => {
      const header = (name: string): string => entry.match(`\n${name} ([^\n]*)`)?.[1] ?? "";
      const sha = entry.slice(0, entry.indexOf(" "));
      const summary = await summarize([sha, header("author"), header("author-time"), header("summary")]);
      return { ...summary, line: startLine + index };
    }),
  );
}

/** The blobs that a blame can come to: each version of the file, under each of its names. */
async function versionsOf(
  source: Source,
  commit: string,
  path: string,
  seen: Set<string> = new Set(),
): Promise<string[]> {
  let blobs: string[] = [];
  const entries = await readLog(source.store, commit, path, ["-c"]);
  const own = entries.flatMap(({ changes }) => changes.filter((change) => change.path === path));
  for (const entry of entries) {
    const key = `${entry.sha} ${path}`;
    if (seen.has(key)) continue;
    seen.add(key);
    for (const renamed of await renamesIn(source, entry, path))
      blobs = blobs.concat(await versionsOf(source, renamed.commit, renamed.path, seen));
  }
  return blobs.concat(own.flatMap(blobsOf));
}

/** What the file was called in each parent that has it under another name. */
async function renamesIn(
  { store, obtainBlobs }: Source,
  { sha, parents, changes }: LogEntry,
  path: string,
): Promise<{ commit: string; path: string }[]> {
  const change = changes.find((each) => each.path === path);
  const blob = change?.blobs.at(-1);
  if (!change || !blob) return [];
  const found = [];
  for (const parent of parents.filter((_, index) => change.statuses[index] === "A")) {
    const deletions = await walk(store, ["diff-tree", "-r", ...RAW, "--diff-filter=D", parent, sha]);
    const deleted = parseLog(`${sha}\0${deletions}`).flatMap((entry) => entry.changes);
    if (deleted.length === 0) continue;
    // Git reads no file to find one that moved unchanged.
    if (!deleted.some(({ blobs }) => blobs[0] === blob)) await obtainBlobs?.([blob, ...deleted.flatMap(blobsOf)]);
    // Without the other added files, one of which could claim the same deleted file. A line break would end a pathspec.
    const paths = [path, ...deleted.map((each) => each.path)].filter((each) => !/[\r\n]/.test(each));
    const input = ["--", ...paths.map((each) => `:(literal)${each}`), ""].join("\n");
    const args = ["diff", "-z", "--name-status", "-M", "--diff-filter=R", "--stdin", parent, sha];
    const [, from] = splitRecords(await walk(store, args, input));
    if (from !== undefined) found.push({ commit: parent, path: from });
  }
  return found;
}

function blobsOf({ blobs }: Change): string[] {
  return blobs.filter((blob) => blob !== null);
}

/** Reads only commits and trees. */
async function readLog(store: GitContext, commit: string, path: string, options: string[]): Promise<LogEntry[]> {
  const scope = path === "" ? [] : ["--", `:(literal)${path}`];
  const format = "--format=%H%n%P%n%an%n%at%n%s";
  return parseLog(await walk(store, ["log", ...RAW, "--no-renames", format, ...options, commit, ...scope]));
}

function parseLog(output: string): LogEntry[] {
  const entries: LogEntry[] = [];
  const records = splitRecords(output).values();
  for (const record of records) {
    if (/^\n?:/.test(record)) {
      const words = record.replace(/^\n?:+/, "").split(" ");
      const statuses = words.pop() ?? "";
      const isFile = (index: number): boolean => /^1[02]/.test(words[index] ?? "");
      const blobs = words.slice(words.length / 2).map((id, index) => (isFile(index) ? id : null));
      entries.at(-1)?.changes.push({ path: records.next().value ?? "", statuses, blobs });
    } else if (record !== "") {
      const [sha = "", parents = "", ...rest] = record.split("\n");
      entries.push({ sha, parents: parents.match(/\w+/g) ?? [], fields: [sha, ...rest], changes: [] });
    }
  }
  return entries;
}

async function summarize([sha = "", author = "", seconds, subject = ""]: string[]): Promise<CommitSummary> {
  const date = new Date(Number(seconds) * 1000).toJSON() ?? "";
  return { sha, author: await redact(author), date, subject: await redact(subject) };
}

function walk(store: GitContext, args: string[], input?: string): Promise<string> {
  return fewAtOnce(async () => {
    const signal = AbortSignal.timeout(TIME_LIMIT_SECONDS * 1000);
    try {
      return await git(store, args, { input, signal });
    } catch (error) {
      if (!signal.aborted) throw error;
      throw new AppError("too_large", `Reading this history took over ${TIME_LIMIT_SECONDS} s. Ask for less of it.`);
    }
  });
}
