import type { Price } from "@/lib/review/cost/prices";

/** The table's columns and the form's fields. An optional part defaults to the input price. */
export const PRICE_PARTS: { part: keyof Price; label: string; optional: boolean }[] = [
  { part: "input", label: "Input", optional: false },
  { part: "output", label: "Output", optional: false },
  { part: "cachedInput", label: "Cached input", optional: true },
  { part: "cacheWrite", label: "Cache write", optional: true },
];
