import { assessAxes } from "@/lib/review/axes/assess-axes";
import type { Findings } from "@/lib/review/findings";
import { hasVerdict } from "@/lib/review/pass";
import { computeVerdict, type Verdict } from "@/lib/review/verdict";
import type { ReviewView } from "@/lib/services/reviews/get-review";

export interface AssessedReview extends ReviewView, Findings {
  /** Null unless the pass was finalized. */
  verdict: Verdict | null;
}

/** Applies the server's own rules in the browser, so that the verdict follows triage with no round trip. */
export function assessReview(review: ReviewView, { findings, disagreements }: Findings): AssessedReview {
  const { pass, ledger, coverage, checks } = review;
  if (!coverage || !hasVerdict(pass.status)) return { ...review, findings, disagreements, verdict: null };
  const axes = assessAxes({ ...checks, coverage, findings, decisions: ledger.decisions });
  const reviewerConfidences = coverage.reviewers.flatMap(({ confidence }) => confidence ?? []);
  const verdict = computeVerdict({ findings, axes, reviewerConfidences, nothingRead: coverage.nothingRead });
  return { ...review, findings, disagreements, axes, verdict };
}
