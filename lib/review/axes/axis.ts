import { z } from "zod";
import type { CheckDecision } from "./check-decision";

const FINDING_AXES = ["correctness", "security", "performance"] as const;

/** Every axis but `coverage`, which is always gated. In the order in which they are shown. */
export const GATES = ["api_contract", "visual", "secrets", "test_gap", ...FINDING_AXES, "static_analysis"] as const;
export type Gate = (typeof GATES)[number];

export const gatesSchema = z.array(z.enum(GATES));
export const DEFAULT_GATES: Gate[] = ["api_contract", "visual", "secrets"];

export type AxisOutcome = "pass" | "warn" | "fail" | "partial" | "unavailable" | "not_applicable";

/** A change or a gap that a person can decide on. */
export interface AxisEntry {
  id: string;
  text: string;
  /** A gap is waived; anything else is approved or rejected. */
  isGap: boolean;
  decision: CheckDecision | null;
}

export interface AxisResult {
  axis: string;
  result: AxisOutcome;
  /** What people read in place of a `pass` that nobody has earned. Gates and programs go by `result`. */
  shownAs?: string;
  gated: boolean;
  /** Why, in a sentence or two. */
  detail: string;
  /** What would clear it, unless it is clear. */
  remedy?: string;
  entries?: AxisEntry[];
}

export function leavesIncomplete({ gated, result }: AxisResult): boolean {
  return gated && (result === "partial" || result === "unavailable");
}

export function forcesVerdict(axis: AxisResult): boolean {
  return leavesIncomplete(axis) || (axis.gated && axis.result === "fail");
}

export function isCleared({ decision }: AxisEntry): boolean {
  return decision !== null && decision.outcome !== "rejected";
}

/** A gate that holds nothing back only because people said so. */
export function wasClearedByHand(axis: AxisResult): boolean {
  return axis.gated && !forcesVerdict(axis) && (axis.entries?.some(isCleared) ?? false);
}
