import { CircleCheck, CircleDashed, CircleMinus, CircleX, TriangleAlert, type LucideIcon } from "lucide-react";
import type { Tone } from "@/components/ui/badge";
import type { AxisOutcome, AxisResult, Gate } from "@/lib/review/axes/axis";

export const AXIS_NAMES: Record<Gate | "coverage", string> = {
  coverage: "Coverage",
  api_contract: "API contract",
  visual: "Visual",
  secrets: "Secrets",
  test_gap: "Test gap",
  correctness: "Correctness",
  security: "Security",
  performance: "Performance",
  static_analysis: "Static analysis",
};

export function axisName(axis: string): string {
  return Object.entries(AXIS_NAMES).find(([key]) => key === axis)?.[1] ?? axis;
}

interface Look {
  word: string;
  icon: LucideIcon;
  tone: Tone;
  color: string;
}

const OUTCOME_LOOKS: Record<AxisOutcome, Look> = {
  pass: { word: "Pass", icon: CircleCheck, tone: "success", color: "text-success" },
  warn: { word: "Warn", icon: TriangleAlert, tone: "warning", color: "text-warning" },
  fail: { word: "Fail", icon: CircleX, tone: "danger", color: "text-danger" },
  partial: { word: "Partial", icon: CircleDashed, tone: "warning", color: "text-warning" },
  unavailable: { word: "Unavailable", icon: CircleDashed, tone: "warning", color: "text-warning" },
  not_applicable: { word: "Not applicable", icon: CircleMinus, tone: "neutral", color: "text-muted" },
};

export function lookOf({ result, shownAs }: AxisResult): Look {
  return shownAs ? { ...OUTCOME_LOOKS.not_applicable, word: shownAs } : OUTCOME_LOOKS[result];
}
