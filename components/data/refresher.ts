import type { Query, QueryClient } from "@tanstack/react-query";
import type { Change } from "@/lib/db/change-feed";
import type { QueryName } from "./types";

export const REFRESH_INTERVAL_MS = 250;

/** What shows the inside of a running review or panel. The rest hear when it starts and ends. */
const FOLLOW_PROGRESS = new Set<unknown>([
  "getReview",
  "getTrace",
  "getPanel",
  "getConversation",
  "listJuries",
  "listDecisions",
  "getPipelineRun",
  "getCandidate",
  "getReplay",
] satisfies QueryName[]);

export function isLive(query: Query): boolean {
  return query.meta?.live !== false;
}

export interface Refresher {
  refresh(change?: Change): void;
  /** For queries that the server read for a page: a change that was heard while the page loaded did not reach them. */
  recheck(queryHashes: string[]): void;
}

/**
 * Brings the live queries up to date: at once, then at most once per interval. A query that is being fetched is fetched
 * again afterwards, so a slow one neither starves nor misses the last change. Nothing is fetched during an optimistic
 * update, which the answer would overwrite.
 */
export function createRefresher(client: QueryClient): Refresher {
  const behind = new Set<Query>();
  let resting = false;
  let hasHeard = false;

  function catchUp(): void {
    resting = behind.size > 0;
    if (!resting) return;
    setTimeout(catchUp, REFRESH_INTERVAL_MS);
    if (client.isMutating({ predicate: (mutation) => mutation.meta?.optimistic === true }) > 0) return;
    const ready = new Set([...behind].filter((query) => query.state.fetchStatus === "idle"));
    for (const query of ready) behind.delete(query);
    void client.invalidateQueries({ predicate: (query) => ready.has(query) });
  }

  function fetchAgain(isBehind: (query: Query) => boolean): void {
    for (const query of client.getQueryCache().findAll({ predicate: isLive })) {
      if (isBehind(query)) behind.add(query);
    }
    if (!resting) catchUp();
  }

  return {
    refresh(change = "changed") {
      hasHeard = true;
      fetchAgain(({ queryKey }) => change === "changed" || FOLLOW_PROGRESS.has(queryKey[0]));
    },
    recheck(queryHashes) {
      if (hasHeard) fetchAgain(({ queryHash }) => queryHashes.includes(queryHash));
    },
  };
}
