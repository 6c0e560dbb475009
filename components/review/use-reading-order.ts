import { useMemo } from "react";
import { leadingPath, startingAt, type Cohort } from "@/lib/review/cohort";
import type { AssessedReview } from "./assess-review";

/** The same array from one triage step to the next. While findings still come in, they do not move it. */
export function useReadingOrder(review: AssessedReview | null): Cohort[] {
  const cohorts = review?.cohorts;
  const path = review?.verdict ? leadingPath(review.cohorts, review.findings) : null;
  return useMemo(() => startingAt(cohorts ?? [], path), [cohorts, path]);
}
