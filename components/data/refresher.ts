import { hashKey, type Query, type QueryClient } from "@tanstack/react-query";
import { withFindings } from "@/lib/review/follow-findings";
import { ANYTHING, type Change } from "@/lib/review/workspace-change";
import type { Input, Output, QueryName } from "./types";

export const REFRESH_INTERVAL_MS = 250;
/** The first few rounds after a quiet second come sooner: a person who has just acted is waiting for them. */
const QUICK = { rounds: 4, withinMs: 1000, intervalMs: 50 };

const named = (...names: QueryName[]): Set<unknown> => new Set(names);

/** What shows the inside of a run. The rest hear when it starts and ends. */
const FOLLOW_PROGRESS = named(
  "getReview",
  "getTrace",
  "getPanel",
  "getConversation",
  "listJuries",
  "listDecisions",
  "getSandboxLog",
  "getPipelineRun",
  "getCandidate",
  "getReplay",
  "getFix",
);

const FOLLOW_DRAFTS = named("listDraftComments", "getPublishState", "previewPublication");

/** A query that is in neither of these lists is fetched more often than it need be, and never too seldom. */
const UNTOUCHED_BY_TRIAGE = named(
  "getViewer",
  "getTrace",
  "getConnections",
  "getDailySpend",
  "getPullConversation",
  "listRepositories",
  "listQuestions",
  "listFixes",
  "listConcessions",
  "listDraftComments",
  "listLearnedRules",
);
const OF_ONE_PULL = named(
  "getPull",
  "getReview",
  "getPublishState",
  "getDismissalsOnGitHub",
  "getPullConversation",
  "listPasses",
  "listJuries",
  "listQuestions",
  "listConcessions",
  "listFindingReplays",
  "listFixes",
  "listDraftComments",
);

export function isLive(query: Query): boolean {
  return query.meta?.live !== false;
}

function showsSort({ queryKey: [name], state }: Query, sort: Change["sort"]): boolean {
  switch (sort) {
    case "anything":
      return true;
    case "progress":
      return FOLLOW_PROGRESS.has(name);
    case "notifications":
      return name === "getNotifications";
    case "drafts":
      return FOLLOW_DRAFTS.has(name);
    case "viewed":
      // The page that marks a file shows it at once, and it is nobody else's concern.
      return false;
    case "triage":
      // Until something is on GitHub, a review can be published whatever its findings are.
      if (name === "getPublishState") return (state.data as Output<typeof name> | undefined)?.delivered !== null;
      return !UNTOUCHED_BY_TRIAGE.has(name);
  }
}

/** Undefined unless the query is known to show one pull request alone. */
function pullRequestOf(client: QueryClient, { queryKey: [name, input] }: Query): string | undefined {
  if (!OF_ONE_PULL.has(name)) return undefined;
  const { pullRequestId, passId } = input as { pullRequestId?: string; passId?: string };
  const pulls = client.getQueriesData<Output<"getPull">>({ queryKey: ["getPull"] });
  const found = pulls.find(([[, address], pull]) =>
    passId ? pull?.pass?.id === passId : hashKey([address]) === hashKey([input]),
  );
  return pullRequestId ?? found?.[1]?.id;
}

function bearsOn(client: QueryClient, { sort, pullRequestId }: Change, query: Query): boolean {
  if (!showsSort(query, sort)) return false;
  return !pullRequestId || (pullRequestOf(client, query) ?? pullRequestId) === pullRequestId;
}

/** The review that a query holds, if it is on the screen and lacks nothing that an earlier fetch should have brought. */
function reviewIn(query: Query): Output<"getReview"> | undefined {
  const { data, status, isInvalidated } = query.state;
  const isWhole = query.queryKey[0] === "getReview" && status === "success" && !isInvalidated && query.isActive();
  return isWhole ? (data as Output<"getReview">) : undefined;
}

export interface Refresher {
  refresh(change?: Change): void;
  /** For queries that the server read for a page: a change that was heard while the page loaded did not reach them. */
  recheck(queryHashes: string[]): void;
  /** Before an optimistic update: puts off the fetches under way, whose answers would overwrite it. */
  postpone(): Promise<void>;
}

/** What a query lacks: everything, or only these findings. */
type Lack = Change["findings"];

/**
 * Brings the live queries that a change bears on up to date: at once, then at most once per interval. A query that is
 * being fetched is fetched again afterwards, so a slow one neither starves nor misses the last change. Nothing is fetched
 * during an optimistic update, which the answer would overwrite.
 */
export function createRefresher(
  client: QueryClient,
  getFindings: (input: Input<"getFindings">) => Promise<Output<"getFindings">>,
): Refresher {
  const behind = new Map<Query, Lack>();
  let roundsAt: number[] = [];
  let resting = false;
  let hasHeard = false;

  function fallBehind(query: Query, lack?: Lack): void {
    const earlier = behind.has(query) ? behind.get(query) : lack;
    const isPart = lack && earlier?.passId === lack.passId;
    behind.set(
      query,
      isPart ? { ...lack, findingIds: [...new Set([...earlier.findingIds, ...lack.findingIds])] } : undefined,
    );
  }

  async function patch(query: Query, lack: NonNullable<Lack>): Promise<void> {
    const { dataUpdateCount } = query.state;
    const part = await getFindings(lack).catch(() => null);
    const review = reviewIn(query);
    const ledger = part && review && withFindings(review.ledger, part);
    // Whatever was put there meanwhile may be newer than this answer.
    const overtaken = query.state.dataUpdateCount !== dataUpdateCount || query.state.fetchStatus !== "idle";
    if (ledger && !overtaken) return void client.setQueryData(query.queryKey, { ...review, ledger });
    fallBehind(query, ledger ? lack : undefined);
    if (!resting) catchUp();
  }

  function catchUp(): void {
    resting = behind.size > 0;
    if (!resting) return;
    const isHeld = client.isMutating({ predicate: (mutation) => mutation.meta?.optimistic === true }) > 0;
    const ready = isHeld ? [] : [...behind].filter(([query]) => query.state.fetchStatus === "idle");
    roundsAt = roundsAt.filter((at) => at > Date.now() - QUICK.withinMs);
    if (ready.length > 0) roundsAt.push(Date.now());
    setTimeout(catchUp, roundsAt.length < QUICK.rounds ? QUICK.intervalMs : REFRESH_INTERVAL_MS);

    const whole = new Set<Query>();
    for (const [query, lack] of ready) {
      behind.delete(query);
      if (lack && reviewIn(query)?.pass.id === lack.passId) void patch(query, lack);
      else whole.add(query);
    }
    void client.invalidateQueries({ predicate: (query) => whole.has(query) });
  }

  function fetchAgain(isBehind: (query: Query) => boolean, lack?: Lack): void {
    for (const query of client.getQueryCache().findAll({ predicate: isLive })) {
      if (isBehind(query)) fallBehind(query, lack);
    }
    if (!resting) catchUp();
  }

  return {
    refresh(change = ANYTHING) {
      hasHeard = true;
      fetchAgain((query) => bearsOn(client, change, query), change.findings);
    },
    recheck(queryHashes) {
      if (hasHeard) fetchAgain(({ queryHash }) => queryHashes.includes(queryHash));
    },
    postpone() {
      const predicate = (query: Query): boolean =>
        isLive(query) && query.state.data !== undefined && query.state.fetchStatus !== "idle";
      fetchAgain(predicate);
      return client.cancelQueries({ predicate });
    },
  };
}
