import { formatCost } from "@/lib/review/cost/prices";
import type { Cost } from "@/lib/review/insights/costs";

/** Shown where there is nothing to measure, which is not the same as zero. */
const NO_FIGURE = "–";

export function formatCount(count: number): string {
  return count.toLocaleString("en-US");
}

export function formatShare(share: number | null): string {
  return share === null ? NO_FIGURE : `${Math.round(share * 100)}%`;
}

export function formatPerAccepted({ spent, perAccepted }: Cost): string {
  return spent !== null && perAccepted === null ? NO_FIGURE : formatCost(perAccepted);
}

export function formatDuration(seconds: number | null): string {
  if (seconds === null) return NO_FIGURE;
  if (seconds > 0 && seconds < 1) return "<1s";
  const whole = Math.round(seconds);
  const [hours, minutes] = [Math.floor(whole / 3600), Math.floor((whole % 3600) / 60)];
  if (hours > 0) return minutes > 0 ? `${hours}h ${minutes}m` : `${hours}h`;
  if (minutes > 0) return whole % 60 > 0 ? `${minutes}m ${whole % 60}s` : `${minutes}m`;
  return `${whole}s`;
}
