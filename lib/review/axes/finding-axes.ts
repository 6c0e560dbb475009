import { SPECIALISTS, type Coverage } from "@/lib/review/coverage";
import { isLive, isSerious, type Category, type Finding } from "@/lib/review/finding";
import { plural } from "@/lib/util/format";
import { leavesIncomplete } from "./axis";
import type { CheckItem } from "./check-report";
import type { Judgement } from "./checked-axis";

const REMEDY = "Mend each one, or dismiss it.";

export function findingsBehind(axis: string, findings: Finding[]): Finding[] {
  return axis === "static_analysis"
    ? findings.filter((finding) => isLive(finding) && finding.filings.some(({ author }) => author.kind === "tool"))
    : findings.filter((finding) => finding.category === axis && isLive(finding) && isSerious(finding));
}

/** Finding nothing counts only as far as the change was read. */
export function categoryAxis(
  category: Category,
  findings: Finding[],
  coverage: Pick<Coverage, "axis" | "nothingRead" | "specialists">,
): Judgement {
  const serious = findingsBehind(category, findings);
  const critical = serious.filter(({ priority }) => priority === "P0").length;
  if (critical > 0) return { result: "fail", detail: `${plural(critical, "live P0 finding")}.`, remedy: REMEDY };
  if (serious.length > 0)
    return { result: "warn", detail: `${plural(serious.length, "live P1 finding")}.`, remedy: REMEDY };
  if (leavesIncomplete(coverage.axis)) {
    const detail = "Nothing serious was found, but the change was not read in full.";
    return { result: coverage.axis.result, detail, remedy: "Have the reviewers finish." };
  }
  if (coverage.nothingRead) return { result: "not_applicable", detail: "The change has nothing to read." };
  const specialist = SPECIALISTS.find((role) => role === category);
  if (!specialist || coverage.specialists.includes(specialist))
    return { result: "pass", detail: "No live P0 or P1 finding." };
  const anyFiled = findings.some((finding) => finding.category === category);
  const found = anyFiled ? "No P0 or P1 finding is live" : "Nothing was filed";
  return {
    result: "pass",
    shownAs: anyFiled ? "Nothing serious open" : "Nothing filed",
    detail: `${found}, but no ${specialist} specialist read the whole change.`,
  };
}

/** @param uploads how the axis stands by the linters' runs alone */
export function linterAxis(uploads: Judgement, items: CheckItem[], findings: Finding[]): Judgement {
  if (uploads.result === "not_applicable") return uploads;
  const linters = items.filter((item) => item.kind === "linter");
  const notes = linters.flatMap(({ note }) => note ?? []);
  const withNotes = (...sentences: string[]): string => [...sentences, ...notes].join(" ");
  const live = findingsBehind("static_analysis", findings);
  const unlisted = linters.reduce((sum, { unlistedErrors = 0 }) => sum + unlistedErrors, 0);
  const errors = live.filter(({ priority }) => priority !== "P3").length + unlisted;
  if (errors > 0) {
    const remedy = unlisted > 0 ? "Mend or switch off the commonest rules, and give a new log." : REMEDY;
    return { ...uploads, result: "fail", detail: withNotes(`${plural(errors, "error")} on changed lines.`), remedy };
  }
  if (uploads.result !== "pass") return { ...uploads, detail: withNotes(uploads.detail) };
  if (live.length > 0)
    return { result: "warn", detail: withNotes(`${plural(live.length, "warning")} on changed lines.`), remedy: REMEDY };
  return notes.length > 0 ? { result: "warn", detail: withNotes() } : uploads;
}
