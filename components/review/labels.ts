import { formatCost } from "@/lib/review/cost/prices";
import type { Spend } from "@/lib/review/cost/spend";
import type { Finding, Place, Status } from "@/lib/review/finding";

export const STATUS_LABELS: Record<Status, string> = {
  open: "Open",
  "consensus-ready": "Agreed or confirmed",
  resolved: "Resolved",
  dismissed: "Dismissed",
};

/** `data_integrity` → `Data integrity`. */
export function labelOf(name: string): string {
  return name.charAt(0).toUpperCase() + name.slice(1).replaceAll("_", " ");
}

export function percent(confidence: number): string {
  return `${Math.round(confidence * 100)}%`;
}

const COMPACT = new Intl.NumberFormat("en-US", { notation: "compact", maximumFractionDigits: 1 });

export function compactCount(count: number): string {
  return COMPACT.format(count);
}

export function tokenCount(tokens: number): string {
  return `${compactCount(tokens)} tokens`;
}

export function describeSpend({ inputTokens, outputTokens, cost }: Spend): string {
  return `${tokenCount(inputTokens + outputTokens)} · cost ${formatCost(cost)}`;
}

export function placeLabel({ path, lines }: Pick<Place, "path" | "lines">): string {
  if (path === null) return "No file";
  if (!lines) return path;
  return `${path}:${lines.start}${lines.end > lines.start ? `–${lines.end}` : ""}`;
}

export function authorsOf({ filings }: Finding): string {
  return [...new Set(filings.map(({ author }) => author.name))].join(", ");
}
