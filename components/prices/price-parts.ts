import type { Price } from "@/lib/review/cost/prices";

/** A table's columns and a form's fields. An optional one costs the same as other input unless it is given. */
export const PRICE_PARTS: { part: keyof Price; label: string; optional: boolean }[] = [
  { part: "input", label: "Input", optional: false },
  { part: "output", label: "Output", optional: false },
  { part: "cachedInput", label: "Cached input", optional: true },
  { part: "cacheWrite", label: "Cache write", optional: true },
];
