import { parseChange, type Change } from "@/lib/review/workspace-change";

const RECONNECT_MS = 1000;

/**
 * Calls `onChange` for every change in the workspace after `since`, and on each reconnection. Returns the function that
 * stops it.
 */
export function watchChanges(workspace: string, since: string | null, onChange: (change: Change) => void): () => void {
  let source: EventSource | undefined;
  let query = since ? `?since=${since}` : "";
  let retry: number | undefined;

  function disconnect(): void {
    window.clearTimeout(retry);
    source?.close();
  }

  function reconnect(): void {
    disconnect();
    // A browser allows six connections to a host, so streams in hidden tabs would end up blocking every request.
    if (document.hidden) return;
    source = new EventSource(`/api/w/${encodeURIComponent(workspace)}/events${query}`);
    query = "";
    source.onmessage = ({ data }) => onChange(parseChange(data));
    // EventSource gives up for good on an error status, such as a proxy's 502 during a restart.
    source.onerror = () => {
      disconnect();
      retry = window.setTimeout(reconnect, RECONNECT_MS);
    };
  }

  reconnect();
  document.addEventListener("visibilitychange", reconnect);
  return () => {
    document.removeEventListener("visibilitychange", reconnect);
    disconnect();
  };
}
