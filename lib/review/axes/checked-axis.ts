import { plural } from "@/lib/util/format";
import { isCleared, type AxisResult, type AxisEntry } from "./axis";
import type { CheckDecision } from "./check-decision";
import type { CheckedAxis, CheckReport } from "./check-report";
import { describeItem, needsDecision, onlyWarns } from "./describe-item";

export const NAMED_IN_DETAIL = 3;

interface Wording {
  item: string;
  /** Follows a count of items that people cleared. */
  cleared: string;
  remedy: string;
  nothingToCheck: string;
  nothingFound(examined: number): string;
}

const WORDING: Record<CheckedAxis, Wording> = {
  api_contract: {
    item: "breaking change",
    cleared: "approved",
    remedy: "Approve each breaking change, or make it compatible.",
    nothingToCheck: "The change touches no OpenAPI or GraphQL schema.",
    nothingFound: (count) => `No breaking change in ${plural(count, "spec")}.`,
  },
  visual: {
    item: "changed image",
    cleared: "approved",
    remedy: "Approve each changed image, or undo the change.",
    nothingToCheck: "No image snapshot changed, and the repository has no render command.",
    nothingFound: (count) => `No pixel changed in ${plural(count, "image")}.`,
  },
  secrets: {
    item: "possible secret",
    cleared: "marked harmless",
    remedy: "Remove and revoke each secret, or mark it as harmless.",
    nothingToCheck: "The change adds no text.",
    nothingFound: (count) => `No secret in the lines added to ${plural(count, "file")}.`,
  },
  test_gap: {
    item: "untested file",
    cleared: "accepted",
    remedy: "Add a test that refers to each file, or accept it without one.",
    nothingToCheck: "No JavaScript, TypeScript, Python, Go or Java source changed.",
    nothingFound: (count) => `A test refers to ${count === 1 ? "the" : "each of"} ${plural(count, "changed file")}.`,
  },
  static_analysis: {
    item: "result",
    cleared: "accepted",
    remedy: "Mend each one, or dismiss it.",
    nothingToCheck: "No linter's results were given.",
    nothingFound: (count) => `No live result on a changed line from ${plural(count, "linter")}.`,
  },
};

export type Judgement = Omit<AxisResult, "axis" | "gated">;

export function checkedAxis(report: CheckReport, decided: Map<string, CheckDecision>, gated: boolean): Judgement {
  const { axis, examined } = report;
  const wording = WORDING[axis];
  const ask = (id: string, text: string, isGap: boolean): AxisEntry => ({
    id,
    text,
    isGap,
    decision: decided.get(id) ?? null,
  });
  const items = report.items.filter(needsDecision).map((item) => ask(item.id, describeItem(item), false));
  const gaps = report.gaps.map(({ id, text }) => ask(id, text, true));
  const doubtful = new Set(report.items.filter(onlyWarns).map(({ id }) => id));
  const openItems = items.filter((it) => !isCleared(it) && !doubtful.has(it.id));
  const warnings = items.filter((it) => !isCleared(it) && doubtful.has(it.id));
  const openGaps = gaps.filter((it) => !isCleared(it));
  const approved = items.filter(isCleared);
  const waived = gaps.filter(isCleared);

  const sentences = [
    ...(openItems.length > 0
      ? [`${plural(openItems.length, wording.item)}${rejections(openItems)}: ${named(openItems)}`]
      : []),
    ...(warnings.length > 0
      ? [`${plural(warnings.length, "value")} hidden from the reviewers, but too doubtful to block: ${named(warnings)}`]
      : []),
    ...(openGaps.length > 0 ? [named(openGaps)] : []),
    ...(approved.length > 0
      ? [`${plural(approved.length, wording.item)} ${wording.cleared} by ${deciders(approved)}.`]
      : []),
    ...new Set(
      waived.map(
        ({ decision }) => `Not checked in full, and waived by ${decision?.by}: ${sentence(decision?.reason ?? "")}`,
      ),
    ),
  ];
  const said = { detail: sentences.join(" "), entries: [...items, ...gaps] };

  // Untested code is common, so it only warns unless the team has chosen to gate on it.
  if (openItems.length > 0)
    return { result: axis === "test_gap" && !gated ? "warn" : "fail", remedy: wording.remedy, ...said };
  if (openGaps.length > 0) {
    const result = examined > 0 && axis !== "api_contract" ? "partial" : "unavailable";
    return { result, remedy: `Mend the cause${gated ? ", or waive it with a reason" : ""}.`, ...said };
  }
  if (warnings.length > 0) return { result: "warn", remedy: wording.remedy, ...said };
  if (waived.length > 0 || (approved.length > 0 && axis === "api_contract")) return { result: "warn", ...said };
  if (approved.length > 0) return { result: "pass", ...said };
  return examined === 0
    ? { result: "not_applicable", detail: wording.nothingToCheck }
    : { result: "pass", detail: wording.nothingFound(examined) };
}

function named(entries: AxisEntry[]): string {
  const rest = entries.length - NAMED_IN_DETAIL;
  const first = entries.slice(0, NAMED_IN_DETAIL).map(({ text }) => sentence(text));
  return [...first, ...(rest > 0 ? [`And ${rest.toLocaleString("en-US")} more.`] : [])].join(" ");
}

function rejections(open: AxisEntry[]): string {
  const rejected = open.filter(({ decision }) => decision !== null);
  return rejected.length > 0 ? `, ${rejected.length} rejected by ${deciders(rejected)}` : "";
}

function deciders(entries: AxisEntry[]): string {
  return [...new Set(entries.flatMap(({ decision }) => decision?.by ?? []))].sort().join(", ");
}

function sentence(text: string): string {
  return /[.!?]$/.test(text) ? text : `${text}.`;
}
