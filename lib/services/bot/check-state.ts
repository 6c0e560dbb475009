import type { CheckState } from "@/lib/github/check-runs";
import { isReviewing, type PassStatus } from "@/lib/review/pass";
import type { Outcome, Verdict } from "@/lib/review/verdict";

export interface CheckFacts {
  status: PassStatus;
  /** The titles of the steps that are running. */
  steps: string[];
  /** The verdict of its newest review on GitHub. */
  published: Outcome | null;
  /** Its verdict as it stands. Given only where the policy keeps threads current and the pull request has had a review. */
  present: (Pick<Verdict, "outcome" | "incomplete"> & { ofHead: boolean }) | null;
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

const FOLLOWED = "This follows the review as it stands in Control Center, which may hold more than was published.";

export const SWITCHED_OFF = cancelled("Switched off", "This check run was switched off in Control Center.");

function cancelled(title: string, summary: string): CheckState {
  return { conclusion: "cancelled", title, summary };
}

/** What a pass's check run says. It is given no finding, and an unpublished verdict only by policy, so it can leak none. */
export function checkStateOf(facts: CheckFacts): CheckState {
  const { status, steps, published, present, replaced, baseChanged, leftBehind } = facts;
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
  if (present && present.outcome !== "ship") return { ...VERDICTS[present.outcome], summary: FOLLOWED };
  if (present?.incomplete) return { ...VERDICTS.hold, title: "Incomplete", summary: FOLLOWED };
  // A fix in a later commit does not pass this one.
  if (present?.ofHead) return { ...VERDICTS.ship, summary: FOLLOWED };
  if (published) return { ...VERDICTS[published], summary: "The published review on the pull request says why." };
  if (leftBehind) return cancelled("Not published", "The pull request moved on before the review was published.");
  return { conclusion: null, title: "Waiting for a person to publish", summary: GATED };
}
