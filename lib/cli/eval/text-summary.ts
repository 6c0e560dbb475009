import colors from "picocolors";
import { plainLine } from "@/lib/review/report/plain";
import { measures, type BugScore, type CaseScore } from "@/lib/eval/case-score";
import type { Estimate, Ratio } from "@/lib/eval/intervals";
import type { BugRef, Comparison, SetupSummary, Summary } from "@/lib/eval/summary";
import type { Usage } from "@/lib/review/usage";
import { plural } from "@/lib/util/format";

const { bold, red } = colors;

type Format = (value: number) => string;
type Row = [label: string, figure: string | null];

const digits = (count: number, signDisplay: "auto" | "exceptZero" = "auto"): Format =>
  new Intl.NumberFormat("en-US", { minimumFractionDigits: count, maximumFractionDigits: count, signDisplay }).format;
const percent: Format = (value) => `${Math.round(value * 100)}%`;
const signed = (count: number): Format => digits(count, "exceptZero");

/** The totals come last, so that they are still on screen when the output ends. */
export function textSummary({ setups, comparison, judge, incomplete }: Summary): string {
  const title = ({ name }: SetupSummary, index: number): string =>
    `${setups.length > 1 ? `${"AB"[index]}: ` : ""}${plainLine(name)}`;
  const closing = [
    judge === null
      ? "Not judged. Run again with the same --out, and without --no-judge, to score these reviews."
      : `Matching is model-judged (${plainLine(judge)}). Brackets hold 95% intervals.`,
    incomplete && red("INCOMPLETE: the cases marked above are not scored. A rerun with the same --out retries them."),
  ];
  return `${[
    ...setups.map((setup, index) => section(`Cases of ${title(setup, index)}`, setup.cases.flatMap(caseLines))),
    ...setups.map((setup, index) => section(`Total of ${title(setup, index)}`, totalLines(setup))),
    ...(comparison ? [section("A minus B", comparisonLines(comparison))] : []),
    closing.filter(Boolean).join("\n"),
  ].join("\n\n")}\n`;
}

function section(title: string, lines: string[]): string {
  return [bold(title), ...lines.map((line) => `  ${plainLine(line)}`)].join("\n");
}

function caseLines(score: CaseScore): string[] {
  const { id, status, failure, bugs, findings, notes, seconds } = score;
  if (status === "review_incomplete") return [`${id}: REVIEW INCOMPLETE. ${failure}`];
  const cost = `${plural(measures.tokens(score), "token")}, ${digits(1)(seconds)} s`;
  if (status !== "scored") {
    const state = failure === null ? "not judged" : `JUDGE FAILED. ${failure}`;
    return [`${id}: ${plural(findings.length, "finding")}; ${cost}; ${state}`];
  }
  const recall = bugs.length > 0 ? `found ${measures.found(score)} of ${bugs.length}` : "no labelled bug";
  return [
    `${id}: ${recall}; ${measures.unmatched(score)} unmatched up front, ${measures.wrong(score)} wrong; ${cost}`,
    ...bugs.map(bugLine),
    ...findings.flatMap((finding) =>
      finding.unmatched ? [`  ${finding.unmatched.padEnd(9)} ${finding.id} ${finding.priority} ${finding.title}`] : [],
    ),
    ...notes.map((note) => `  Note: ${note}`),
  ];
}

function bugLine({ id, place, result, upFront, findingIds }: BugScore): string {
  const prominence = result === "found" ? [upFront ? "up front" : "further down"] : [];
  const by = findingIds.length > 0 ? ` (${[...findingIds, ...prominence].join(", ")})` : "";
  return `  ${result?.padEnd(9)} ${id} ${place}${by}`;
}

function totalLines({ totals, cases }: SetupSummary): string[] {
  const share = (ratio: Ratio | null): string | null =>
    ratio && `${ratio.count} of ${ratio.of}, ${estimate(ratio, percent)}`;
  const perPr = (ratio: Ratio | null): string | null => ratio && `${estimate(ratio, digits(2))}, ${ratio.count} in all`;
  return table([
    ["Cases scored", `${totals.scoredCases} of ${cases.length}`],
    ["Bugs found (recall)", share(totals.recall)],
    ["  up front", share(totals.recallUpFront)],
    ["Precision up front", share(totals.precision)],
    ["F1 up front", estimate(totals.f1, (value) => digits(0)(value * 100))],
    ["Up-front findings per PR", perPr(totals.upFrontPerPr)],
    ...totals.roles.map(({ role, bugs, bugsAlone, findings, findingsAlone }): Row => [
      `Found by ${role}`,
      `${plural(bugs, "bug")} (${bugsAlone} alone), in ${plural(findings, "finding")} (${findingsAlone} alone)`,
    ]),
    ["Checks that changed anything", share(totals.checksThatChanged)],
    ["Bugs only guessed", share(totals.guessed)],
    ["Unmatched up front per PR", perPr(totals.unmatchedPerPr)],
    ["  judged wrong", perPr(totals.wrongPerPr)],
    ["Clean PRs with a false alarm", share(totals.falseAlarms)],
    ["  judged wrong", share(totals.falseAlarmsWrong)],
    ["Tokens per PR", estimate(totals.tokensPerPr, digits(0))],
    ["  input", estimate(totals.inputTokensPerPr, digits(0))],
    ["Seconds per PR", estimate(totals.secondsPerPr, digits(1))],
    ["Tokens of all reviews", tokens(totals.usage)],
    ["Tokens of the judge", tokens(totals.judgeUsage)],
  ]);
}

function comparisonLines(comparison: Comparison): string[] {
  const { pairedCases, onlyFirst, onlySecond, signTest } = comparison;
  if (pairedCases === 0) return ["No case is scored under both."];
  const only = (setup: string, bugs: BugRef[]): string[] => [
    `Only ${setup} found ${plural(bugs.length, "bug")}`,
    ...bugs.map(({ caseId, bugId, place }) => `  ${caseId} ${bugId} ${place}`),
  ];
  return [
    ...table([
      ["Cases scored under both", String(pairedCases)],
      ["Recall, in points", estimate(comparison.recall, (value) => signed(0)(value * 100))],
      ["  exact sign test", comparison.recall && `p = ${signTest.toPrecision(2)}`],
      ["Unmatched up front per PR", estimate(comparison.unmatchedPerPr, signed(2))],
      ["  judged wrong", estimate(comparison.wrongPerPr, signed(2))],
      ["Tokens per PR", estimate(comparison.tokensPerPr, signed(0))],
      ["Seconds per PR", estimate(comparison.secondsPerPr, signed(1))],
    ]),
    ...only("A", onlyFirst),
    ...only("B", onlySecond),
  ];
}

function table(rows: Row[]): string[] {
  return rows.flatMap(([label, figure]) => (figure === null ? [] : [label.padEnd(30) + figure]));
}

function estimate(figure: Estimate | null, format: Format): string | null {
  return (
    figure && `${format(figure.value)} [${figure.interval?.map((end) => format(end)).join(" to ") ?? "no interval"}]`
  );
}

function tokens({ inputTokens, cachedTokens, outputTokens }: Usage): string {
  const whole = digits(0);
  return `${whole(inputTokens)} in (${whole(cachedTokens)} cached), ${whole(outputTokens)} out`;
}
