"use client";

import { useSyncExternalStore, type ReactNode } from "react";
import { cn } from "./cn";
import { timeSince } from "./time-since";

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
