"use client";

import { useSyncExternalStore, type ReactNode } from "react";
import { cn } from "./cn";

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

const TICK_MS = 15_000;

function subscribe(onTick: () => void): () => void {
  const timer = setInterval(onTick, TICK_MS);
  return () => clearInterval(timer);
}

interface RelativeTimeProps {
  /** An ISO date. */
  date: string;
  /** `3h` in place of `3h ago`. */
  short?: boolean;
  className?: string;
}

/** Empty on the server, whose clock and time zone are not the reader's. */
export function RelativeTime({ date, short, className }: RelativeTimeProps): ReactNode {
  const text = useSyncExternalStore(
    subscribe,
    () => {
      const since = timeSince(Date.parse(date), Date.now());
      if (short) return since ?? "now";
      return since ? `${since} ago` : "just now";
    },
    () => null,
  );
  return (
    <time
      dateTime={date}
      title={text ? new Date(date).toLocaleString() : undefined}
      className={cn("whitespace-nowrap tabular-nums", className)}
    >
      {text}
    </time>
  );
}
