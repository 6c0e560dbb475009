import type { CheckState } from "@/lib/github/check-runs";
import { isReviewing, type PassStatus } from "@/lib/review/pass";
import type { Outcome } from "@/lib/review/verdict";

export interface CheckFacts {
  status: PassStatus;
  /** The titles of the steps that are running. */
  steps: string[];
  /** The verdict of its newest review on GitHub. */
  published: Outcome | null;
  replaced: boolean;
  baseChanged: boolean;
  /** The pull request was closed, or has another head. */
  leftBehind: boolean;
}

const VERDICTS: Record<Outcome, Omit<CheckState, "summary">> = {
  ship: { conclusion: "success", title: "Ship" },
  hold: { conclusion: "action_required", title: "Hold" },
  block: { conclusion: "failure", title: "Block" },
};

const ASK_AGAIN = "Start another review to get a verdict.";
const GATED = "The verdict shows here once a person publishes the review.";

export const SWITCHED_OFF = cancelled("Switched off", "This check run was switched off in Control Center.");

function cancelled(title: string, summary: string): CheckState {
  return { conclusion: "cancelled", title, summary };
}

/** What a pass's check run says. It is given no finding and no unpublished verdict, so it can leak none. */
export function checkStateOf({ status, steps, published, replaced, baseChanged, leftBehind }: CheckFacts): CheckState {
  if (replaced) return cancelled("Replaced by a newer review", "The newer review has a check run of its own.");
  if (status === "failed") return cancelled("The review failed", "Control Center shows the cause, and can retry it.");
  if (status === "cancelled") return cancelled("The review was cancelled", ASK_AGAIN);
  if (baseChanged) return cancelled("The base branch changed", ASK_AGAIN);
  if (isReviewing(status)) {
    return {
      conclusion: null,
      title: steps.length > 0 ? `Reviewing: ${steps.join(", ")}` : "Reviewing",
      summary: GATED,
    };
  }
  if (published) return { ...VERDICTS[published], summary: "The published review on the pull request says why." };
  if (leftBehind) return cancelled("Not published", "The pull request moved on before the review was published.");
  return { conclusion: null, title: "Waiting for a person to publish", summary: GATED };
}
