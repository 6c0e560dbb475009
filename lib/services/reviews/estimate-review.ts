import { AppError } from "@/lib/app-error";
import { db } from "@/lib/db/client";
import type { PullSize } from "@/lib/github/types";
import type { Budget } from "@/lib/review/cost/budget";
import type { Estimate } from "@/lib/review/cost/estimate";
import type { Level } from "@/lib/review/levels";
import { agentModels } from "@/lib/services/agents/agent-models";
import { checkoutOfPull, earlierPassOf } from "@/lib/services/checkouts";
import { defineCommand, defineQuery } from "@/lib/services/use-case";
import { comparePasses } from "@/lib/steps/compare-passes";
import { planReview } from "@/lib/steps/plan-review";
import { reviewablePull, runningReview, startPass, startReview, type StartedReview } from "./start-review";
import { runSettingsFor } from "@/lib/services/runs/settings";

/** By GitHub's counts, which need no fetch but include files that would be skipped. */
const LARGEST_SMALL: PullSize = { files: 100, lines: 5_000 };

/** For a person, who is shown the estimate of a large pull request and then decides. */
export const startReviewUnlessLarge = defineCommand({
  permission: "review",
  input: startReview.input,
  async run(caller, { pullRequestId, ...options }): Promise<StartedReview | { status: "large"; size: PullSize }> {
    const running = await runningReview(caller, pullRequestId);
    if (running) return running;
    const pull = await reviewablePull(caller, pullRequestId);
    const { size } = pull;
    const isLarge = size && (size.files > LARGEST_SMALL.files || size.lines > LARGEST_SMALL.lines);
    return isLarge ? { status: "large", size } : startPass(caller, pull, options);
  },
});

export interface ReviewEstimate {
  /** The one asked for, else the repository's, else the workspace's. */
  level: Level;
  estimate: Estimate;
  budget: Budget;
  pricesDate: string;
}

/** Fetches the pull request and plans its review as the worker would. No model is asked anything. */
export const estimateReview = defineQuery({
  permission: "review",
  input: startReview.input,
  async run({ workspaceId }, { pullRequestId, ...options }): Promise<ReviewEstimate> {
    const pull = await db().pullRequest.findFirst({
      where: { id: pullRequestId, repository: { workspaceId } },
      include: { space: true },
    });
    if (!pull) throw new AppError("not_found", "There is no such pull request in this workspace.");
    const settings = await runSettingsFor(workspaceId, pull, options);
    const [tree, earlier] = await Promise.all([checkoutOfPull(pull.id), pull.space && earlierPassOf(pull.space.id)]);
    const comparison = earlier ? await comparePasses(earlier, tree) : undefined;
    const plan = await planReview(tree, settings, agentModels(workspaceId), comparison);
    return { level: plan.level, estimate: plan.estimate, budget: settings.budget, pricesDate: settings.prices.date };
  },
});
