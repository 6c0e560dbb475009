import type { Checkout } from "@/lib/ports/checkout";
import type { CheckReport, Gap, Linter } from "@/lib/review/axes/check-report";
import type { Claim, Place } from "@/lib/review/finding";
import { redact } from "@/lib/secrets/redact";
import { groupBy } from "@/lib/util/collections";
import { plural } from "@/lib/util/format";
import { stableId } from "@/lib/util/stable-id";
import type { LintResult, LintRun } from "./parse-sarif";
import { resultPlacer, type Placing } from "./place-result";

const MAX_FINDINGS = 500;
const MAX_TITLE = 160;
const MAX_EXAMPLES = 3;
const REFUSED = "refused-log";

export interface LintFinding extends Claim, Place {
  /** The same for the same rule and level on the same code, wherever in its file that has moved. */
  key: string;
  tool: string;
}

export interface Lint {
  findings: LintFinding[];
  report: CheckReport;
  /** Those whose every result could be placed and listed. */
  completeTools: string[];
}

type Placed = LintResult & Placing & { tool: string };

/**
 * Lists the results that touch an added line, errors first, and counts those that it cannot place or has no room for. An
 * error is a P2 and the rest P3, so that only a gate lets a linter decide.
 */
export async function lintFindings(runs: LintRun[], checkout: Checkout, changeId: string): Promise<Lint> {
  const place = resultPlacer(...(await Promise.all([checkout.changes(), checkout.listFiles("head")])));
  const all = runs.flatMap(({ tool, results }) => results.map((result) => ({ tool, ...result, ...place(result) })));
  const onChange = all.filter((it) => it.is === "on the change").sort((a, b) => Number(b.isError) - Number(a.isError));

  const findings: LintFinding[] = [];
  const repeats = new Map<string, number>();
  for (const result of onChange.slice(0, MAX_FINDINGS)) {
    const { tool, ruleId, isError } = result;
    const at = result.place();
    const same = stableId(tool, ruleId, Number(isError), at.path ?? "", at.originalCode?.trim() ?? "");
    const repeat = repeats.get(same) ?? 0;
    repeats.set(same, repeat + 1);
    findings.push({ key: stableId(same, repeat), tool, ...(await claimOf(result)), ...at });
  }

  const resultsOf = groupBy(all, ({ tool }) => tool);
  const unlistedOf = groupBy(onChange.slice(MAX_FINDINGS), ({ tool }) => tool);
  const items: Linter[] = [];
  const gaps: Gap[] = [];
  const completeTools: string[] = [];
  for (const [tool, ownRuns] of groupBy(runs, ({ tool }) => tool)) {
    const id = stableId("linter", tool, changeId);
    const unlisted = unlistedOf.get(tool) ?? [];
    const { gap, note } = await shortfallOf(tool, ownRuns, resultsOf.get(tool) ?? [], unlisted.length);
    items.push({
      kind: "linter",
      id,
      tool,
      ...(note && { note, unlistedErrors: unlisted.filter((it) => it.isError).length }),
    });
    if (gap) gaps.push({ id, text: gap });
    if (!gap && !note) completeTools.push(tool);
  }
  return {
    findings,
    report: { axis: "static_analysis", examined: items.length - gaps.length, items, gaps },
    completeTools,
  };
}

/** What could hide an error is a gap. The rest is a note, since a warning would not have failed the axis either. */
async function shortfallOf(
  tool: string,
  runs: LintRun[],
  results: Placed[],
  unlisted: number,
): Promise<{ gap: string; note: string }> {
  const [gap, note]: [string[], string[]] = [[], []];
  const error = runs.find((run) => run.error !== null)?.error;
  if (runs.some(({ failed }) => failed)) gap.push(`${tool} says that it did not finish.`);
  if (typeof error === "string")
    gap.push(`${tool} had an error in running: ${(await redact(error.slice(0, 10_000))).slice(0, 300)}`);

  const lost = results.filter((it) => it.is === "not placed");
  if (lost.length > 0) {
    const examples = [...new Set(lost.map(({ why }) => why))].slice(0, MAX_EXAMPLES).join(" ");
    const isGap = lost.length === results.length || lost.some(({ isError }) => isError);
    (isGap ? gap : note).push(`${plural(lost.length, "result")} of ${tool} could not be placed. ${examples}`);
  }
  if (unlisted > 0) note.push(`Only ${MAX_FINDINGS} results are listed, which leaves out ${unlisted} of ${tool}.`);
  return { gap: gap.join(" "), note: note.join(" ") };
}

async function claimOf({ ruleId, message, helpUri, isError, isSecurity }: LintResult): Promise<Claim> {
  const said = (await redact(message())).trim().slice(0, 10_000);
  const [headline = ""] = said.split("\n");
  const title = headline.length > MAX_TITLE ? `${headline.slice(0, MAX_TITLE)}…` : headline;
  const rule = ruleId && `Rule: ${ruleId}${helpUri ? ` (${helpUri})` : ""}`;
  const byLevel = isError ? "correctness" : "maintainability";
  return {
    kind: isError ? "bug" : "suggestion",
    priority: isError ? "P2" : "P3",
    category: isSecurity ? "security" : byLevel,
    title: title || "A linter's result",
    body: [title === said ? "" : said, rule].filter(Boolean).join("\n\n"),
    confidence: 1,
  };
}

/** The report for a refused log. It replaces an earlier clean one, which would otherwise still count for the commit. */
export function refusedLogReport(cause: string, changeId: string): CheckReport {
  const gap = { id: `${REFUSED}-${changeId}`, text: `The latest log was refused. ${cause}` };
  return { axis: "static_analysis", examined: 0, items: [], gaps: [gap] };
}

/** A later upload replaces the results of the tools that it names, and keeps those of other tools. */
export function joinLintReports(earlier: CheckReport | undefined, later: CheckReport): CheckReport {
  const isKept = ({ id }: { id: string }): boolean =>
    !id.startsWith(REFUSED) && !later.items.some((item) => item.id === id);
  const items = [...(earlier?.items.filter(isKept) ?? []), ...later.items];
  const gaps = [...(earlier?.gaps.filter(isKept) ?? []), ...later.gaps];
  const examined = items.filter(({ id }) => !gaps.some((gap) => gap.id === id)).length;
  return { axis: later.axis, examined, items, gaps };
}
