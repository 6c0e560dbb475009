import { z } from "zod";
import { shortSha } from "@/lib/util/format";
import { leavesIncomplete, wasClearedByHand, type AxisResult } from "./axes/axis";
import { isLive, isSerious, type Finding } from "./finding";
import { canBlock } from "./rating";

/** Mildest first. */
export const OUTCOMES = ["ship", "hold", "block"] as const;
export type Outcome = (typeof OUTCOMES)[number];

const count = z.number().int();
export const verdictSchema = z.object({
  outcome: z.enum(OUTCOMES),
  confidence: z.number().nullable(),
  counts: z.object({ P0: count, P1: count, P2: count, P3: count }),
  reasons: z.array(z.object({ text: z.string(), findingId: z.string().optional(), axis: z.string().optional() })),
  /** A gated axis is partial or unavailable. */
  incomplete: z.boolean(),
  /** No reviewer read any file. */
  nothingRead: z.boolean(),
});
export type Verdict = z.infer<typeof verdictSchema>;
export type Reason = Verdict["reasons"][number];

export interface VerdictInput {
  findings: Finding[];
  axes: AxisResult[];
  /** What each reviewer stated on finishing. */
  reviewerConfidences: number[];
  nothingRead: boolean;
}

export function isAtLeast(outcome: Outcome, threshold: Outcome): boolean {
  return OUTCOMES.indexOf(outcome) >= OUTCOMES.indexOf(threshold);
}

export function computeVerdict({ findings, axes, reviewerConfidences, nothingRead }: VerdictInput): Verdict {
  const live = findings.filter(isLive);
  const blocking = live.filter((finding) => canBlock(finding) && finding.bucket !== "disputed");
  const deciding = blocking.length > 0 ? blocking : live.filter(isSerious);
  const failed = axes.filter(({ gated, result }) => gated && result === "fail");
  const incomplete = axes.filter(leavesIncomplete);
  const unreviewedFixes = findings.filter(({ unreviewedFixSha }) => unreviewedFixSha).flatMap(unreviewedFixReason);

  let outcome: Outcome = "ship";
  if (deciding.length > 0 || incomplete.length > 0 || unreviewedFixes.length > 0) outcome = "hold";
  if (blocking.length > 0 || failed.length > 0) outcome = "block";

  const reasons = [...deciding.map(findingReason), ...[...failed, ...incomplete].map(axisReason), ...unreviewedFixes];
  const coverage = axes.find(({ axis }) => axis === "coverage");
  if (coverage && !leavesIncomplete(coverage) && (nothingRead || reasons.length === 0)) {
    const prefix = nothingRead ? "" : "No live P0 or P1 finding. ";
    reasons.push({ axis: coverage.axis, text: prefix + coverage.detail });
  }
  reasons.push(...axes.filter(wasClearedByHand).map(({ axis, detail }) => ({ axis, text: `${axis}: ${detail}` })));

  const counts = { P0: 0, P1: 0, P2: 0, P3: 0 };
  for (const { priority } of live) counts[priority] += 1;

  const confidence =
    deciding.length > 0 ? Math.max(...deciding.map((finding) => finding.confidence)) : mean(reviewerConfidences);
  return { outcome, confidence, counts, reasons, incomplete: incomplete.length > 0, nothingRead };
}

export function findingReason({ id, priority, kind, title, bucket, path, lines }: Finding): Reason {
  const where = path === null ? "" : ` (${path}${lines ? `:${lines.start}` : ""})`;
  return { findingId: id, text: `${priority} ${kind}${bucket === "disputed" ? ", disputed" : ""}: ${title}${where}` };
}

/** The reviewed commit still has the defect, and nobody has read the one that mends it. So neither has earned Ship. */
function unreviewedFixReason({ unreviewedFixSha, priority, title, filings }: Finding): Reason[] {
  // A linter's result counts below P1 too, through its axis.
  const couldDecide = isSerious({ priority }) || filings.some(({ author }) => author.kind === "tool");
  if (!unreviewedFixSha || !couldDecide) return [];
  return [{ text: `${priority} fixed only in ${shortSha(unreviewedFixSha)}, which has not been reviewed: ${title}` }];
}

function axisReason({ axis, result, detail }: AxisResult): Reason {
  return { axis, text: `${axis} is ${result}: ${detail}` };
}

/** Summed in sorted order and rounded, so that the order in which reviewers finish cannot change the last digit. */
function mean(values: number[]): number | null {
  if (values.length === 0) return null;
  const sum = values.toSorted((a, b) => a - b).reduce((total, value) => total + value);
  return Math.round((sum / values.length) * 100) / 100;
}
