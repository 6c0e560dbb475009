import { hasFailed, isBusy, isStale, type PassStatus } from "./pass";
import type { Involvement } from "./turn";
import type { Verdict } from "./verdict";

/** How far the review of a pull request has come. */
const STAGES = ["triage", "failed", "running", "stale", "not_reviewed", "waiting"] as const;
export type Stage = (typeof STAGES)[number];

/** In the order of the page: what waits for the reader, what they wrote, and then everyone else's by its stage. */
export const INBOX_GROUPS = ["turn", "mine", ...STAGES] as const;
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

export function stageOf(pull: Target, pass: LatestPass | null): Stage {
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
}

export interface InboxFilter {
  /** Every word must appear somewhere. */
  search: string;
  /** `owner/name`; empty for all. */
  repository: string;
  view: InboxView;
}

export function isInView(view: InboxView, reader: Pick<Involvement, "isAuthor" | "requests"> | undefined): boolean {
  if (view === "all") return true;
  return view === "mine" ? Boolean(reader?.isAuthor) : Boolean(reader?.requests.length);
}

export function matchesFilter(pull: ListedPull, { search, repository }: Omit<InboxFilter, "view">): boolean {
  const fullName = `${pull.owner}/${pull.repo}`;
  if (repository && repository.toLowerCase() !== fullName.toLowerCase()) return false;
  if (!search) return true;

  const text = fold(
    [pull.title, `${fullName}#${pull.number}`, `@${pull.author}`, pull.headRef, ...pull.labels].join(" "),
  );
  return fold(search)
    .split(/\s+/)
    .every((word) => (/^#\d+$/.test(word) ? word === `#${pull.number}` : text.includes(word)));
}

function fold(text: string): string {
  return text
    .normalize("NFKD")
    .replace(/\p{Mark}/gu, "")
    .toLowerCase();
}
