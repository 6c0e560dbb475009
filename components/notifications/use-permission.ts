import { useReducer, useSyncExternalStore } from "react";

type Permission = NotificationPermission | "unavailable";

function subscribe(onChange: () => void): () => void {
  // The permission is changed in the browser's settings, so check again when the person returns to the page.
  window.addEventListener("focus", onChange);
  return () => window.removeEventListener("focus", onChange);
}

/** Browsers notify only from HTTPS or from this machine. */
export function currentPermission(): Permission {
  return window.isSecureContext && "Notification" in window ? Notification.permission : "unavailable";
}

/** The permission is null on the server. Browsers honour `ask` only from a click. */
export function usePermission(): { permission: Permission | null; ask(): void } {
  const [, readAgain] = useReducer((reads: number) => reads + 1, 0);
  const permission = useSyncExternalStore(subscribe, currentPermission, () => null);
  return { permission, ask: () => void Notification.requestPermission().then(readAgain) };
}
