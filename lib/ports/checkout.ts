import type { ChangedFile } from "@/lib/review/diff";

export interface Commits {
  headSha: string;
  /** The tip of the base branch. Settings and rule files are read here. */
  baseSha: string;
  mergeBaseSha: string;
}

/** `base` is the merge base, which the diff is against; `base_tip` is the tip of the base branch. */
export type Revision = "head" | "base" | "base_tip";

export interface SearchQuery {
  pattern: string;
  /** Otherwise the pattern is literal text. */
  regex?: boolean;
  ignoreCase?: boolean;
  wholeWord?: boolean;
  glob?: string;
  at: Revision;
  limit: number;
  /** How many matches to pass over, for a later page. */
  offset?: number;
}

export interface SearchResult {
  /** Source first, then tests, then docs, and last what is vendored, generated or translated. */
  matches: { path: string; line: number; text: string }[];
  /** More matches follow these. */
  truncated: boolean;
  total: number;
  /** Otherwise there were many, and `total` is rounded. */
  isExact: boolean;
}

export interface CommitSummary {
  sha: string;
  author: string;
  date: string;
  subject: string;
}

export interface AddedSecret {
  path: string;
  line: number;
  rule: string;
  confident: boolean;
  /** Tells one value from another. Never show or store it: a weak secret could be guessed from it. */
  digest: string;
}

/**
 * A read-only, immutable view of one change. All text that leaves it is redacted, credential files never leave it, and
 * nothing is read from `.git` or through a symlink. A path is always a literal, never a glob. A request that cannot be
 * served throws an `AppError` that a model can act on.
 */
export interface Checkout {
  readonly commits: Commits;
  /** Merge base to head. Computed once. */
  changes(): Promise<ChangedFile[]>;
  /** Those on added lines, in any file. */
  addedSecrets(): Promise<AddedSecret[]>;
  /** With LF line endings and no BOM; null when there is no such file. */
  readFile(path: string, at: Revision): Promise<string | null>;
  /** Names a file's exact contents, or a submodule's commit; null when there is neither. */
  contentId(path: string, at: Revision): Promise<string | null>;
  /** The exact bytes of a file such as an image, not redacted: never give them to a model. Null when there is none. */
  readBytes(path: string, at: Revision): Promise<Uint8Array | null>;
  /** Writes the tree into an empty folder for the sandbox: exact bytes, with symlinks, without credential files. */
  exportTree(at: Revision, folder: string, only?: string[]): Promise<void>;
  /** Every file path in the tree. Computed once per revision. */
  listFiles(at: Revision): Promise<string[]>;
  /** Those of `listFiles` that are symlinks. Each reads as the text of its target. */
  listSymlinks(at: Revision): Promise<string[]>;
  search(query: SearchQuery): Promise<SearchResult>;
  /**
   * The start of each of these files at the head, in one pass, leaving out any that is missing or withheld. This text
   * alone is not redacted, which would cost more than the reading: analyse it, but never show, store or log it.
   */
  scanFiles(paths: string[], signal: AbortSignal): AsyncIterable<{ path: string; text: string }>;
  /** Newest first, and only commits that the revision can reach. */
  history(path: string, at: Revision, limit: number): Promise<CommitSummary[]>;
  blame(path: string, at: Revision, startLine: number, endLine: number): Promise<(CommitSummary & { line: number })[]>;
}
