import { useEffect, useSyncExternalStore } from "react";

const listeners = new Set<() => void>();
let openCount = 0;

function count(change: 1 | -1): void {
  openCount += change;
  for (const listener of listeners) listener();
}

function subscribe(listener: () => void): () => void {
  listeners.add(listener);
  return () => listeners.delete(listener);
}

/** Counts the caller as an open form for as long as it is rendered. */
export function useCountAsOpenForm(): void {
  useEffect(() => {
    count(1);
    return () => count(-1);
  }, []);
}

export function useAnyFormIsOpen(): boolean {
  return useSyncExternalStore(
    subscribe,
    () => openCount > 0,
    () => false,
  );
}
