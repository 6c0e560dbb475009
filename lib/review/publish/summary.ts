import { forcesVerdict, isCleared, type AxisResult } from "@/lib/review/axes/axis";
import { NAMED_IN_DETAIL } from "@/lib/review/axes/checked-axis";
import type { FileCoverage } from "@/lib/review/coverage";
import { PRIORITIES, type Finding } from "@/lib/review/finding";
import { findingReason, type Outcome, type Reason, type Verdict } from "@/lib/review/verdict";
import { groupBy, inBatches } from "@/lib/util/collections";
import { plural, shortSha } from "@/lib/util/format";
import { codeSpan } from "./fence";
import { inertLine } from "./inert";
import type { Passage, Section } from "./paginate";

export const OUTCOME_WORDS: Record<Outcome, string> = { ship: "Ship", hold: "Hold", block: "Block" };

const INCOMPLETE = "**This review is incomplete.** What was not read or checked may hold more.";
const OPEN_REASONS = 10;
const OPEN_FILES = 10;
const ITEMS_PER_LIST = 50;

export interface Tally {
  inline: number;
  inBody: number;
  earlier: number;
  alreadySaid: number;
  heldBack: number;
  dismissed: number;
  resolved: number;
}

export interface SummaryFacts {
  verdict: Verdict;
  axes: AxisResult[];
  /** As they are published, so that a reason names a finding by its reworded title. */
  findings: Finding[];
  files: FileCoverage[];
  headSha: string;
  stale: boolean;
  isUpdate: boolean;
  publisherName: string;
  tally: Tally;
}

/** What opens the agents' part of the body: the verdict and its reasons, who published, what was left out and what was not read. */
export function summarySections(facts: SummaryFacts): Section[] {
  const { verdict, headSha, stale, isUpdate, publisherName, tally } = facts;
  const reasons = reasonLines(facts);
  const publisher = inertLine(publisherName);
  const opening = [
    `## Control Center review${isUpdate ? " update" : ""}: ${OUTCOME_WORDS[verdict.outcome]}`,
    ...lists(reasons.slice(0, OPEN_REASONS)),
  ];
  const account = [
    ...(verdict.incomplete ? [INCOMPLETE] : []),
    ...(stale ? ["**The pull request has changed since this review.** The changes were not reviewed."] : []),
    tallyLine(verdict, tally),
    `Published by ${publisher} · reviewed at ${shortSha(headSha)}${confidenceWords(verdict)}`,
  ];
  const further = reasons.slice(OPEN_REASONS);
  return [
    { passages: [{ blocks: [...opening, ...account] }] },
    ...facts.axes.filter(forcesVerdict).flatMap(gateSection),
    ...coverageSections(facts.files),
    { fold: plural(further.length, "more reason"), passages: listPassages(further) },
  ];
}

/** Axes come first, so that no number of findings can push an incomplete gate out of sight. */
export function reasonLines({ verdict, findings }: Pick<SummaryFacts, "verdict" | "findings">): string[] {
  const byId = new Map(findings.map((finding) => [finding.id, finding]));
  const current = (reason: Reason): Reason => {
    const finding = byId.get(reason.findingId ?? "");
    return finding ? findingReason(finding) : reason;
  };
  return verdict.reasons
    .toSorted((a, b) => Number(a.axis === undefined) - Number(b.axis === undefined))
    .map((reason) => inertLine(current(reason).text));
}

function confidenceWords({ confidence }: Verdict): string {
  return confidence === null ? "" : ` · ${Math.round(confidence * 100)}% confidence`;
}

function tallyLine({ counts }: Verdict, tally: Tally): string {
  const live = tally.inline + tally.inBody + tally.earlier + tally.alreadySaid + tally.heldBack;
  const byPriority = counted(PRIORITIES.map((priority) => [counts[priority], priority]));
  const where = counted([
    [tally.inline, "inline"],
    [tally.inBody, "below"],
    [tally.earlier, "posted earlier"],
    [tally.alreadySaid, "already raised in a comment"],
    [tally.heldBack, "held back"],
  ]);
  const closed = counted([
    [tally.dismissed, "dismissed"],
    [tally.resolved, "resolved"],
  ]);
  const open = live === 0 ? "**No open findings.**" : `**${plural(live, "finding")}** (${byPriority}): ${where}.`;
  return closed === "" ? open : `${open} Not shown: ${closed}.`;
}

function counted(entries: [number, string][]): string {
  return entries
    .filter(([count]) => count > 0)
    .map(([count, words]) => plural(count, words, words))
    .join(", ");
}

/** A reason names only the first few, and the author needs them all. */
function gateSection({ axis, entries = [] }: AxisResult): Section[] {
  const open = entries.filter((entry) => !isCleared(entry)).map(({ text }) => inertLine(text));
  return open.length > NAMED_IN_DETAIL ? [{ fold: `All ${open.length} in ${axis}`, passages: listPassages(open) }] : [];
}

export function coverageSections(files: FileCoverage[]): Section[] {
  const byState = groupBy(files, ({ state }) => state);
  const lines = (state: FileCoverage["state"]): string[] =>
    (byState.get(state) ?? []).map(({ path, reason }) => `${codeSpan(path)}: ${reason ?? state}`);
  const unreviewed = lines("unreviewed");
  const skipped = lines("skipped");
  const noted = files.flatMap(({ path, note }) => (note ? `${codeSpan(path)}: ${note}` : []));
  const notReviewed = `Not reviewed: ${plural(unreviewed.length, "file")}`;
  return [
    unreviewed.length > 0 && unreviewed.length <= OPEN_FILES
      ? { passages: [{ blocks: [`**${notReviewed}**`, ...lists(unreviewed)] }] }
      : { fold: notReviewed, passages: listPassages(unreviewed) },
    { fold: `Skipped by rule: ${plural(skipped.length, "file")}`, passages: listPassages(skipped) },
    { fold: `Notes on ${plural(noted.length, "reviewed file")}`, passages: listPassages(noted) },
  ];
}

/** Several short lists, so that a page can end between them. */
function lists(items: string[]): string[] {
  return inBatches(items, ITEMS_PER_LIST).map((list) => list.map((item) => `- ${item}`).join("\n"));
}

export function listPassages(items: string[]): Passage[] {
  return lists(items).map((list) => ({ blocks: [list] }));
}

/** The verdict and the short commit that the body of one of our reviews states. */
export function statedIn(body: string): { outcome: string; incomplete: boolean; commit: string } {
  return {
    outcome: /^## Control Center review(?: update)?: (\w+)/m.exec(body)?.[1]?.toLowerCase() ?? "",
    incomplete: body.includes(`\n${INCOMPLETE}`),
    commit: /^Published by .* · reviewed at (\w+)/m.exec(body)?.[1] ?? "",
  };
}
