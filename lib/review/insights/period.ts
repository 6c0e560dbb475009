export const PERIODS = ["7d", "30d", "90d", "all"] as const;
export type Period = (typeof PERIODS)[number];
export const DEFAULT_PERIOD: Period = "30d";

export type Interval = "day" | "week" | "month";

const DAY_MS = 86_400_000;
const DAYS = { "7d": 7, "30d": 30, "90d": 90 };

/** What one point of a chart over time stands for. */
export const INTERVALS: Record<Period, Interval> = { "7d": "day", "30d": "day", "90d": "week", all: "month" };

export function periodStart(period: Period, now: Date): Date {
  return new Date(period === "all" ? 0 : now.getTime() - DAYS[period] * DAY_MS);
}
