import { hasFailed, isBusy, isStale, type PassStatus } from "./pass";
import type { Verdict } from "./verdict";

/** In the order of the page: what waits for the reader comes first. */
export const INBOX_GROUPS = ["triage", "failed", "running", "stale", "not_reviewed", "waiting"] as const;
export type InboxGroup = (typeof INBOX_GROUPS)[number];

export const INBOX_VIEWS = ["all", "mine", "requested"] as const;
export type InboxView = (typeof INBOX_VIEWS)[number];

interface Target {
  headSha: string;
  baseRef: string;
}

export interface LatestPass extends Target {
  status: PassStatus;
  verdict: Pick<Verdict, "incomplete" | "nothingRead"> | null;
}

export function inboxGroupOf(pull: Target, pass: LatestPass | null): InboxGroup {
  if (!pass || pass.status === "cancelled") return "not_reviewed";
  if (isBusy(pass.status)) return "running";
  if (hasFailed(pass)) return "failed";
  if (isStale(pass, pull)) return "stale";
  return pass.status === "completed" ? "waiting" : "triage";
}

export interface ListedPull {
  owner: string;
  repo: string;
  number: number;
  title: string;
  author: string;
  headRef: string;
  labels: string[];
  requestedReviewers: string[];
}

export interface InboxFilter {
  /** Every word must appear somewhere. */
  search: string;
  /** `owner/name`; empty for all. */
  repository: string;
  view: InboxView;
}

/** Without the reader's GitHub login, nothing is theirs. */
export function matchesFilter(
  pull: ListedPull,
  { search, repository, view }: InboxFilter,
  login: string | null,
): boolean {
  const fullName = `${pull.owner}/${pull.repo}`;
  if (repository && !sameName(repository, fullName)) return false;
  if (view === "mine" && !sameName(pull.author, login)) return false;
  if (view === "requested" && !pull.requestedReviewers.some((reviewer) => sameName(reviewer, login))) return false;
  if (!search) return true;

  const text = fold(
    [pull.title, `${fullName}#${pull.number}`, `@${pull.author}`, pull.headRef, ...pull.labels].join(" "),
  );
  return fold(search)
    .split(/\s+/)
    .every((word) => (/^#\d+$/.test(word) ? word === `#${pull.number}` : text.includes(word)));
}

function sameName(a: string, b: string | null): boolean {
  return a.toLowerCase() === b?.toLowerCase();
}

function fold(text: string): string {
  return text
    .normalize("NFKD")
    .replace(/\p{Mark}/gu, "")
    .toLowerCase();
}
