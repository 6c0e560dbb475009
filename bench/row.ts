import type { Bench } from "./bench";
import { count, median, percentile } from "./figures";

export interface Row {
  measure: string;
  target: string;
  result: string;
  /** `measured`: it has no target. */
  status: "met" | "missed" | "measured" | "skipped" | "failed";
}

export interface Measure {
  /** The name that is printed when the measure cannot run. */
  title: string;
  run(bench: Bench): AsyncGenerator<Row>;
}

export function judged(measure: string, target: string, result: string, isMet: boolean): Row {
  return { measure, target, result, status: isMet ? "met" : "missed" };
}

export function judgedAtP95(measure: string, timesMs: number[], maxMs: number): Row {
  const p95 = percentile(timesMs, 0.95);
  return judged(measure, `p95 ≤ ${maxMs} ms`, `${count(p95)} ms (median: ${count(median(timesMs))} ms)`, p95 <= maxMs);
}
