import { AppError } from "@/lib/app-error";
import type { CommitSummary } from "@/lib/ports/checkout";
import { redact } from "@/lib/secrets/redact";
import { fewAtOnce, git, GitError, splitRecords, type GitContext } from "./git-process";

const TIME_LIMIT_SECONDS = 30;

export async function readHistory(
  store: GitContext,
  commit: string,
  path: string,
  limit: number,
): Promise<CommitSummary[]> {
  const scope = path === "" ? [] : ["--follow", "--", `:(literal)${path}`];
  const log = await walk(store, ["log", "-z", "--format=%H%n%an%n%at%n%s", `--max-count=${limit}`, commit, ...scope]);
  return Promise.all(splitRecords(log).map((record) => summarize(record.split("\n"))));
}

export async function readBlame(
  store: GitContext,
  commit: string,
  path: string,
  startLine: number,
  endLine: number,
): Promise<(CommitSummary & { line: number })[]> {
  if (!Number.isInteger(startLine) || !Number.isInteger(endLine) || startLine < 1 || endLine < startLine) {
    throw new AppError("invalid", "Lines count from 1, and the last cannot come before the first.");
  }
  const args = ["blame", "--line-porcelain", `-L${startLine},${endLine}`, commit, "--", path];
  const output = await walk(store, args).catch((error: unknown) => {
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

async function summarize([sha = "", author = "", seconds, subject = ""]: string[]): Promise<CommitSummary> {
  const date = new Date(Number(seconds) * 1000).toJSON() ?? "";
  return { sha, author: await redact(author), date, subject: await redact(subject) };
}

function walk(store: GitContext, args: string[]): Promise<string> {
  return fewAtOnce(async () => {
    const signal = AbortSignal.timeout(TIME_LIMIT_SECONDS * 1000);
    try {
      return await git(store, args, { signal });
    } catch (error) {
      if (!signal.aborted) throw error;
      throw new AppError("too_large", `Reading this history took over ${TIME_LIMIT_SECONDS} s. Ask for less of it.`);
    }
  });
}
