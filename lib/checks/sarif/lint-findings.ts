import { stableId } from "@/lib/agents/stable-id";
import { AppError } from "@/lib/app-error";
import type { Checkout } from "@/lib/ports/checkout";
import type { CheckReport } from "@/lib/review/axes/check-report";
import { byPath, numberedLines, type ChangedFile } from "@/lib/review/diff";
import { NO_PLACE, type Claim, type Place } from "@/lib/review/finding";
import { redact } from "@/lib/secrets/redact";
import { fileFinder } from "./find-file";
import type { LintResult, LintRun } from "./parse-sarif";

const MAX_FINDINGS = 500;
const MAX_TITLE = 160;

export interface LintFinding extends Claim, Place {
  /** The same for the same rule and level on the same code, wherever in its file that has moved. */
  key: string;
  tool: string;
}

export interface Lint {
  findings: LintFinding[];
  report: CheckReport;
  /** Those whose every result could be placed. */
  completeTools: string[];
}

/** Keeps the results that touch an added line. An error is a P2 and the rest P3, so that only a gate lets a linter decide. */
export async function lintFindings(runs: LintRun[], checkout: Checkout, changeId: string): Promise<Lint> {
  const [changes, find] = await Promise.all([
    checkout.changes().then(byPath),
    checkout.listFiles("head").then(fileFinder),
  ]);
  const findings: LintFinding[] = [];
  const problems = new Map<string, string>();
  const repeats = new Map<string, number>();
  for (const { tool, failed, results } of runs) {
    if (failed) problems.set(tool, `${tool} says that it did not finish.`);
    if (results[0] && results.every(({ uri }) => find(uri).length === 0)) {
      problems.set(tool, `No file that ${tool} names, such as ${results[0].uri}, is in the reviewed commit.`);
    }
    for (const result of results) {
      const paths = find(result.uri);
      const file = paths.map((path) => changes.get(path)).find(Boolean);
      if (file && paths.length > 1) {
        const fix = "Run the linter from the repository's root.";
        problems.set(tool, `${tool} names ${result.uri}, which could be ${paths.slice(0, 3).join(" or ")}. ${fix}`);
        continue;
      }
      const place = file && placeOf(result, file);
      if (!place) continue;
      if (findings.length === MAX_FINDINGS) {
        throw new AppError(
          "too_large",
          `More than ${MAX_FINDINGS} results are on changed lines. Mend or switch off the commonest rules first.`,
        );
      }
      const same = stableId(
        tool,
        result.ruleId,
        Number(result.isError),
        place.path ?? "",
        place.originalCode?.trim() ?? "",
      );
      const repeat = repeats.get(same) ?? 0;
      repeats.set(same, repeat + 1);
      findings.push({ key: stableId(same, repeat), tool, ...(await claimOf(result)), ...place });
    }
  }
  const tools = [...new Set(runs.map(({ tool }) => tool))];
  const idOf = (tool: string): string => stableId("linter", tool, changeId);
  const report: CheckReport = {
    axis: "static_analysis",
    examined: tools.length - problems.size,
    items: tools.map((tool) => ({ kind: "linter", id: idOf(tool), tool })),
    gaps: [...problems].map(([tool, text]) => ({ id: idOf(tool), text })),
  };
  return { findings, report, completeTools: tools.filter((tool) => !problems.has(tool)) };
}

function placeOf({ lines }: LintResult, { path, status, hunks }: ChangedFile): Place | null {
  if (!lines) return status === "added" ? { ...NO_PLACE, path } : null;
  for (const hunk of hunks) {
    if (hunk.newStart > lines.end || hunk.newStart + hunk.lines.length <= lines.start) continue;
    const shown = numberedLines(hunk).filter(
      ({ newLine }) => newLine !== null && newLine >= lines.start && newLine <= lines.end,
    );
    if (!shown.some(({ mark }) => mark === "+")) continue;
    const start = Math.max(lines.start, hunk.newStart);
    const originalCode = shown.map(({ text }) => text).join("\n");
    return { path, lines: { side: "head", start, end: start + shown.length - 1 }, originalCode, suggestedCode: null };
  }
  return null;
}

async function claimOf({ ruleId, message, helpUri, isError, isSecurity }: LintResult): Promise<Claim> {
  const said = (await redact(message)).trim().slice(0, 10_000);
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

/** A later upload speaks for the tools that it names, and leaves the others as they were. */
export function joinLintReports(earlier: CheckReport | undefined, later: CheckReport): CheckReport {
  const isKept = ({ id }: { id: string }): boolean => !later.items.some((item) => item.id === id);
  const items = [...(earlier?.items.filter(isKept) ?? []), ...later.items];
  const gaps = [...(earlier?.gaps.filter(isKept) ?? []), ...later.gaps];
  return { axis: later.axis, examined: items.length - gaps.length, items, gaps };
}
