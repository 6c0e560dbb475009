const MINUTE = 60_000;
const DAY = 24 * 60 * MINUTE;
const UNITS = [
  ["y", 365 * DAY],
  ["mo", 30 * DAY],
  ["d", DAY],
  ["h", 60 * MINUTE],
  ["m", MINUTE],
] as const;

/** `5m`, `3h`, `2d`; null under a minute, and for a time that another machine's clock put in the future. */
export function timeSince(then: number, now: number): string | null {
  const unit = UNITS.find(([, length]) => now - then >= length);
  return unit ? `${Math.floor((now - then) / unit[1])}${unit[0]}` : null;
}
