import { setTimeout as sleep } from "node:timers/promises";
import { changeFeed } from "@/lib/db/change-feed";

/** A running review announces many changes a second. */
const MIN_PAUSE_MS = 300;

interface Wait {
  workspaceId: string;
  seconds: number;
  signal: AbortSignal;
}

/** Asks `isDone` after each change in the workspace, until it says yes, the time is up or the signal aborts. */
export async function waitUntil(isDone: () => Promise<boolean>, { workspaceId, seconds, signal }: Wait): Promise<void> {
  if (seconds === 0) return;
  let over = false;
  let wake = (): void => {};
  const giveUp = (): void => {
    over = true;
    wake();
  };
  const timer = setTimeout(giveUp, seconds * 1000);
  signal.addEventListener("abort", giveUp);
  const unsubscribe = changeFeed().subscribe(workspaceId, () => wake());
  try {
    while (!over && !signal.aborted) {
      // Made before asking, so that a change in between is not missed.
      const woken = new Promise<void>((resolve) => (wake = resolve));
      if (await isDone()) return;
      await Promise.all([woken, sleep(MIN_PAUSE_MS)]);
    }
  } finally {
    clearTimeout(timer);
    signal.removeEventListener("abort", giveUp);
    unsubscribe();
  }
}
