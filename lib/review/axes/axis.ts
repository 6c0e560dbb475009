export type AxisOutcome = "pass" | "warn" | "fail" | "partial" | "unavailable" | "not_applicable";

export interface AxisResult {
  axis: string;
  result: AxisOutcome;
  gated: boolean;
  /** Why, in one sentence. */
  detail: string;
}

/** Absence of evidence never passes a gate: a gated axis with no result is `unavailable`. */
export function withMissingGates(results: AxisResult[], gates: readonly string[]): AxisResult[] {
  const missing = gates.filter((gate) => !results.some(({ axis }) => axis === gate));
  return [
    ...results,
    ...missing.map((axis): AxisResult => ({
      axis,
      result: "unavailable",
      gated: true,
      detail: "It has no result for this commit.",
    })),
  ];
}

export function leavesIncomplete({ gated, result }: AxisResult): boolean {
  return gated && (result === "partial" || result === "unavailable");
}
