import type { Summary } from "@/lib/eval/summary";

/** Programs read it: fields may be added, but never changed or removed. Keys are in snake case, as in a review's report. */
export function jsonSummary(summary: Summary): string {
  return `${JSON.stringify({ version: 1, ...summary }, withSnakeCaseKeys, 2)}\n`;
}

function withSnakeCaseKeys(_key: string, value: unknown): unknown {
  if (value === null || typeof value !== "object" || Array.isArray(value)) return value;
  return Object.fromEntries(
    Object.entries(value).map(([key, field]) => [key.replace(/[A-Z]/g, "_$&").toLowerCase(), field]),
  );
}
