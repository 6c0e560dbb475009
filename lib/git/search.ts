import { AppError } from "@/lib/app-error";
import type { SearchQuery, SearchResult } from "@/lib/ports/checkout";
import { kindOf } from "@/lib/review/file-kind";
import { groupBy } from "@/lib/util/collections";
import { ByteReader } from "./byte-reader";
import { withDecodedFiles } from "./decoded-files";
import { isLockFile } from "./generated";
import { fewAtOnce, GitError, streamGit, type GitContext } from "./git-process";
import { readRedactedLines } from "./redact-diff";
import { toRepoPath } from "./repo-path";
import { cleanText } from "./text";
import { filesWithLines, findTextWithNul } from "./text-with-nul";

const TIME_LIMIT_SECONDS = 15;
const MAX_MATCHES = 1_000;
const MAX_HITS = 10_000;
/** Each file with a counted match has to be scanned for secrets. */
const COUNTED_EXACTLY = 200;
const MAX_LINE_LENGTH = 300;
const MAX_PATTERN_LENGTH = 2_000;
const MAX_GLOBS = 64;

/** Judged by the path alone, so it only orders matches. */
const SELDOM_WANTED =
  /(^|\/)(vendor(ed)?|third[_-]party|node_modules|dist|__snapshots__)\/|(^|\/)(locales?|i18n|l10n|lang|translations?|messages)\/.*\.(json|ya?ml|properties|xml)$|\.(pot?|xliff?|snap|svg|map|min\.\w+)$/i;

export interface SearchScope {
  commit: string;
  /** The whole tree, by path. */
  blobs: Map<string, string>;
  /** The blob of each file that may be shown; undefined for any other. */
  blobOf(path: string): string | undefined;
}

/** Where `git grep` looks. */
interface Target {
  context: GitContext;
  options: string[];
  operands: string[];
  /** From the name that git prints. */
  pathOf(name: string): string;
}

interface Hit {
  path: string;
  blob: string;
  line: number;
  column: number;
  text: string;
}

export function searchTree(store: GitContext, scope: SearchScope, query: SearchQuery): Promise<SearchResult> {
  return fewAtOnce(search, store, scope, query);
}

async function search(store: GitContext, scope: SearchScope, query: SearchQuery): Promise<SearchResult> {
  if (query.pattern === "" || query.pattern.length > MAX_PATTERN_LENGTH || /[\n\0]/.test(query.pattern)) {
    throw new AppError("invalid", `A search pattern is one line of 1 to ${MAX_PATTERN_LENGTH} characters.`);
  }
  const limit = Math.min(query.limit, MAX_MATCHES);
  const { offset = 0 } = query;
  const found = [...groupBy(await findHits(store, scope, query), ({ path }) => path)]
    .map(([path, inFile]) => ({ inFile, order: searchOrderOf(path) }))
    .sort((a, b) => a.order - b.order)
    .flatMap(({ inFile }) => inFile);
  const examined = found.slice(0, Math.max(offset + limit, COUNTED_EXACTLY));

  // One line of a key looks like nothing by itself, and neither does half a token: redact whole files, then clip.
  const redacted = await readRedactedLines(store, examined);
  const matches = examined.flatMap(({ path, blob, line, column, text }) => {
    const hidden = redacted({ path, blob })?.get(line);
    if (hidden === undefined) return { path, line, text };
    // Whether a pattern matches inside a secret would give the secret away, a guess at a time.
    return !query.regex && hidden.toLowerCase().includes(query.pattern.toLowerCase())
      ? { path, line, text: clip(hidden, column) }
      : [];
  });
  const isAll = examined.length === found.length;
  return {
    matches: matches.slice(offset, offset + limit),
    total: isAll ? matches.length : Number(found.length.toPrecision(1)),
    isExact: isAll,
    truncated: !isAll || matches.length > offset + limit,
  };
}

function searchOrderOf(path: string): number {
  return SELDOM_WANTED.test(path) || isLockFile(path) ? 3 : ["source", "test", "docs"].indexOf(kindOf(path));
}

async function findHits(store: GitContext, scope: SearchScope, query: SearchQuery): Promise<Hit[]> {
  const { commit, blobs } = scope;
  const within = pathspecs(query.glob ?? "");
  const syntax = query.regex ? "--perl-regexp" : "--fixed-strings";
  const pathOf = (name: string): string => name.slice(commit.length + 1);
  const tree = { context: store, options: ["-I"], operands: [commit, "--", ...within], pathOf };
  const [hits, passedOver] = await Promise.all([
    grep(tree, scope, query, syntax),
    findTextWithNul(store, commit, blobs),
  ]);
  if (passedOver.length === 0) return hits;

  const inGlob = within.length > 0 ? await filesWithLines(store, commit, [], within) : blobs;
  const paths = passedOver.filter((path) => inGlob.has(path) && scope.blobOf(path));
  if (paths.length === 0) return hits;
  const files = paths.map((path, index) => ({ folder: "text", name: String(index), blob: blobs.get(path) ?? null }));
  const decodedPathOf = (name: string): string => paths[Number(name.slice("text/".length))] ?? "";
  const more = await withDecodedFiles(store, files, (context) => {
    const decoded = { context, options: ["--no-index", "--text"], operands: ["--", "text"], pathOf: decodedPathOf };
    return grep(decoded, scope, query, syntax);
  });
  return [...hits, ...more];
}

async function grep(target: Target, scope: SearchScope, query: SearchQuery, syntax: string): Promise<Hit[]> {
  const args = ["grep", ...target.options, "-z", "--line-number", "--column", syntax];
  if (query.ignoreCase) args.push("--ignore-case");
  if (query.wholeWord) args.push("--word-regexp");
  args.push("-e", query.pattern, ...target.operands);

  const signal = AbortSignal.timeout(TIME_LIMIT_SECONDS * 1000);
  const reader = new ByteReader(streamGit(target.context, args, { signal }));
  const hits: Hit[] = [];
  try {
    while (hits.length < MAX_HITS) {
      const name = await reader.until("\0");
      if (name === null) break;
      const path = target.pathOf(name);
      const line = Number(await reader.until("\0"));
      const column = Number(await reader.until("\0"));
      const text = cleanText((await reader.until("\n")) ?? "");
      const blob = scope.blobOf(path);
      if (blob) hits.push({ path, blob, line, column, text: clip(text, column) });
    }
    return hits;
  } catch (error) {
    if (signal.aborted) {
      throw new AppError("too_large", `The search took over ${TIME_LIMIT_SECONDS} s. Simplify it, or add a glob.`);
    }
    if (!(error instanceof GitError)) throw error;
    // Git passes over a file whose content the clone lacks, and says so whether or not another file matched.
    if (error.exitCode === 1 && (error.reason === "" || error.reason.includes("unable to read"))) return hits;
    if (error.reason.includes("USE_LIBPCRE")) return await grep(target, scope, query, "--extended-regexp");
    if (!query.regex || !/^(-e option|pcre2)/.test(error.reason)) throw error;
    const why = error.reason.replace(/^-e option, /, "");
    throw new AppError("invalid", `The regular expression cannot be used: ${why}. Fix it, or search for plain text.`);
  } finally {
    await reader.close();
  }
}

/** A glob with no slash matches at any depth. The same text also counts as a literal file or folder, like `app/[id]`. */
function pathspecs(glob: string): string[] {
  const path = toRepoPath(glob);
  if (path === "") return [];
  const globs = expandBraces(path).map((each) => toRepoPath(each.includes("/") ? each : `**/${each}`));
  return [`:(literal)${path}`, ...globs.map((each) => `:(glob)${each}`)];
}

/** Git's globs lack `{ts,tsx}`. */
function expandBraces(glob: string): string[] {
  const group = /\{([^{}]*)\}/.exec(glob);
  if (!group) return [glob];
  const start = glob.slice(0, group.index);
  const end = glob.slice(group.index + group[0].length);
  const globs = (group[1] ?? "").split(",").flatMap((choice) => expandBraces(start + choice + end));
  if (globs.length > MAX_GLOBS) throw new AppError("invalid", `A glob may have at most ${MAX_GLOBS} alternatives.`);
  return globs;
}

function clip(text: string, byteColumn: number): string {
  if (text.length <= MAX_LINE_LENGTH) return text;
  const column = Buffer.from(text).toString("utf8", 0, byteColumn).length;
  const start = Math.max(0, Math.min(column - MAX_LINE_LENGTH / 3, text.length - MAX_LINE_LENGTH));
  const end = start + MAX_LINE_LENGTH;

  return `${start > 0 ? "…" : ""}${text.slice(start, end).toWellFormed()}${end < text.length ? "…" : ""}`;
}
