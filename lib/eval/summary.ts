import { sumUsage, type Usage } from "@/lib/review/usage";
import { measures, scoreCase, type CaseScore } from "./case-score";
import { bootstrap, mean, proportion, rate, signTest, sum, type Estimate, type Ratio } from "./intervals";
import type { Trial } from "./run-cases";

/** A figure is null when no case bears on it. */
export interface Totals {
  scoredCases: number;
  recall: Ratio | null;
  recallUpFront: Ratio | null;
  /** As Martian's benchmark counts: labels found up front, of those and the up-front findings that state no label. */
  precision: Ratio | null;
  /** Of `precision` and `recallUpFront`. */
  f1: Estimate | null;
  upFrontPerPr: Ratio | null;
  roles: RoleTally[];
  /** Of the findings that were cross-checked, those that were disputed, corrected or rated otherwise. */
  checksThatChanged: Ratio | null;
  guessed: Ratio | null;
  unmatchedPerPr: Ratio | null;
  wrongPerPr: Ratio | null;
  /** Clean cases with any up-front finding. */
  falseAlarms: Ratio | null;
  /** Clean cases with one that the judge found wrong. */
  falseAlarmsWrong: Ratio | null;
  tokensPerPr: Estimate | null;
  inputTokensPerPr: Estimate | null;
  secondsPerPr: Estimate | null;
  /** Incomplete reviews included. */
  usage: Usage;
  judgeUsage: Usage;
}

/** "Alone" is what no other role filed. */
export interface RoleTally {
  role: string;
  findings: number;
  findingsAlone: number;
  bugs: number;
  bugsAlone: number;
}

export interface BugRef {
  caseId: string;
  bugId: string;
  place: string;
}

/** The first set-up's scores minus the second's, over the cases that both were scored on. */
export interface Comparison {
  pairedCases: number;
  recall: Estimate | null;
  unmatchedPerPr: Estimate | null;
  wrongPerPr: Estimate | null;
  tokensPerPr: Estimate | null;
  secondsPerPr: Estimate | null;
  onlyFirst: BugRef[];
  onlySecond: BugRef[];
  /** The p-value of the split between those two lists. */
  signTest: number;
}

export interface SetupSummary {
  name: string;
  totals: Totals;
  cases: CaseScore[];
}

export interface Summary {
  /** Some review or judgement failed. */
  incomplete: boolean;
  matching: "model-judged" | "not judged";
  judge: string | null;
  setups: SetupSummary[];
  comparison: Comparison | null;
}

export function summarize(trials: Trial[], judge: string | null): Summary {
  const setups = [...new Set(trials.map(({ setup }) => setup))].map((name) => {
    const cases = trials.filter(({ setup }) => setup === name).map(scoreCase);
    return { name, totals: totalsOf(cases), cases };
  });
  const [first, second] = setups;
  return {
    incomplete: trials.some((trial) => "failure" in trial),
    matching: judge === null ? "not judged" : "model-judged",
    judge,
    setups,
    comparison: first && second && judge !== null ? compare(first.cases, second.cases) : null,
  };
}

function totalsOf(cases: CaseScore[]): Totals {
  const reviewed = cases.filter(({ status }) => status !== "review_incomplete");
  const scored = cases.filter(({ status }) => status === "scored");
  const clean = scored.filter(({ bugs }) => bugs.length === 0);
  const total = (measure: keyof typeof measures): number => sum(scored.map(measures[measure]));
  const checks = reviewed
    .flatMap(({ findings }) => findings.map(({ check = "none" }) => check))
    .filter((check) => check !== "none");
  return {
    scoredCases: scored.length,
    recall: proportion(total("found"), total("bugs")),
    recallUpFront: proportion(total("foundUpFront"), total("bugs")),
    precision: proportion(total("foundUpFront"), total("foundUpFront") + total("falsePositives")),
    f1: bootstrap(
      scored.map((score) => ({
        value: 2 * measures.foundUpFront(score),
        weight: measures.foundUpFront(score) + measures.falsePositives(score) + measures.bugs(score),
      })),
    ),
    upFrontPerPr: rate(sum(reviewed.map(measures.upFront)), reviewed.length),
    roles: tallyRoles(scored),
    checksThatChanged: proportion(checks.filter((check) => check === "changed").length, checks.length),
    guessed: proportion(total("guessed"), total("bugs")),
    unmatchedPerPr: rate(total("unmatched"), scored.length),
    wrongPerPr: rate(total("wrong"), scored.length),
    falseAlarms: proportion(clean.filter(measures.unmatched).length, clean.length),
    falseAlarmsWrong: proportion(clean.filter(measures.wrong).length, clean.length),
    tokensPerPr: mean(reviewed.map(measures.tokens)),
    inputTokensPerPr: mean(reviewed.map(measures.inputTokens)),
    secondsPerPr: mean(reviewed.map(measures.seconds)),
    usage: sumUsage(cases.map(({ usage }) => usage)),
    judgeUsage: sumUsage(cases.map(({ judgeUsage }) => judgeUsage)),
  };
}

function tallyRoles(cases: CaseScore[]): RoleTally[] {
  const findings = cases.flatMap((score) => score.findings.map(({ filedBy = [] }) => new Set(filedBy)));
  const bugs = cases.flatMap((score) =>
    score.bugs
      .filter(({ result }) => result === "found")
      .map(
        ({ findingIds }) =>
          new Set(score.findings.flatMap(({ id, filedBy = [] }) => (findingIds.includes(id) ? filedBy : []))),
      ),
  );
  return [...new Set(findings.flatMap((roles) => [...roles]))].sort().map((role) => {
    const count = (all: Set<string>[], most: number): number =>
      all.filter((roles) => roles.has(role) && roles.size <= most).length;
    return {
      role,
      findings: count(findings, Infinity),
      findingsAlone: count(findings, 1),
      bugs: count(bugs, Infinity),
      bugsAlone: count(bugs, 1),
    };
  });
}

function compare(first: CaseScore[], second: CaseScore[]): Comparison {
  const pairs = first.flatMap((a) => {
    const b = second.find(({ id }) => id === a.id);
    return a.status === "scored" && b?.status === "scored" ? [{ a, b }] : [];
  });
  const difference = (measure: keyof typeof measures): Estimate | null =>
    mean(pairs.map(({ a, b }) => measures[measure](a) - measures[measure](b)));
  const onlyFirst = pairs.flatMap(({ a, b }) => foundOnlyBy(a, b));
  const onlySecond = pairs.flatMap(({ a, b }) => foundOnlyBy(b, a));
  return {
    pairedCases: pairs.length,
    recall: bootstrap(
      pairs.map(({ a, b }) => ({ value: measures.found(a) - measures.found(b), weight: a.bugs.length })),
    ),
    unmatchedPerPr: difference("unmatched"),
    wrongPerPr: difference("wrong"),
    tokensPerPr: difference("tokens"),
    secondsPerPr: difference("seconds"),
    onlyFirst,
    onlySecond,
    signTest: signTest(onlyFirst.length, onlySecond.length),
  };
}

function foundOnlyBy(finder: CaseScore, other: CaseScore): BugRef[] {
  return finder.bugs
    .filter(({ result }, index) => result === "found" && other.bugs[index]?.result !== "found")
    .map(({ id, place }) => ({ caseId: finder.id, bugId: id, place }));
}
