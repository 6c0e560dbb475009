import type { UseQueryResult } from "@tanstack/react-query";
import { useMemo } from "react";
import type { RequestError } from "@/components/data/request-error";
import { useAppQuery } from "@/components/data/use-app-query";
import { usePull } from "@/components/pull/pull-context";
import { deriveFindings } from "@/lib/review/findings";
import { assessReview, type AssessedReview } from "./assess-review";

export interface ReviewQuery {
  query: UseQueryResult<unknown, RequestError>;
  /** Undefined until it has loaded; null when the pull request was never reviewed. */
  review: AssessedReview | null | undefined;
}

export function useReview(): ReviewQuery {
  const { address, earlierPass: pass } = usePull();
  const query = useAppQuery("getReview", pass === null ? address : { ...address, pass }, { live: pass === null });
  const { data } = query;
  // The refetch after a triage step brings the ledger that is shown already, which the cache then keeps.
  const [ledger, level] = [data?.ledger, data?.pass.level];
  const findings = useMemo(() => ledger && level && deriveFindings(ledger, level), [ledger, level]);
  return { query, review: useMemo(() => data && findings && assessReview(data, findings), [data, findings]) };
}
