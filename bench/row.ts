import type { Bench } from "./bench";

export interface Row {
  measure: string;
  target: string;
  result: string;
  /** `measured`: it has no target. */
  status: "met" | "missed" | "measured" | "skipped" | "failed";
}

export interface Measure {
  /** Stands for its rows when they cannot be measured. */
  title: string;
  run(bench: Bench): AsyncGenerator<Row>;
}

export function judged(measure: string, target: string, result: string, isMet: boolean): Row {
  return { measure, target, result, status: isMet ? "met" : "missed" };
}
