import type { UseQueryResult } from "@tanstack/react-query";
import { useMemo, useState } from "react";
import type { RequestError } from "@/components/data/request-error";
import { useAppQuery } from "@/components/data/use-app-query";
import { usePull } from "@/components/pull/pull-context";
import { useHeldPass } from "@/components/pull/use-held-pass";
import { followFindings } from "@/lib/review/follow-findings";
import type { ReviewView } from "@/lib/services/reviews/get-review";
import { assessReview, type AssessedReview } from "./assess-review";
import { useSelection, type Selection } from "./use-selection";

interface ShownReview {
  query: UseQueryResult<unknown, RequestError>;
  /** Undefined until it has loaded; null when the pull request was never reviewed. */
  review: AssessedReview | null | undefined;
  selection: Selection;
}

/** The facts of the pass that is shown. */
export function useReviewQuery(): UseQueryResult<ReviewView | null, RequestError> {
  const { address, earlierPass: pass } = usePull();
  const input = pass === null ? address : { ...address, pass };
  return useAppQuery("getReview", input, { live: pass === null, preload: true });
}

/**
 * The selection lives with the review, so that the render which a key causes by moving on also shows what the key did:
 * the cache itself tells of a change only a task later. The caller renders again as the URL and the query catch up, and
 * should hand both to a memoized component.
 */
export function useReview(): ShownReview {
  const query = useReviewQuery();
  const selection = useSelection();
  const [derive] = useState(followFindings);
  const data = useHeldPass(query.data);
  const review = useMemo(() => data && assessReview(data, derive(data.ledger, data.pass.level)), [data, derive]);
  return { query, review, selection };
}
