import { z } from "zod";
import { AppError } from "@/lib/app-error";
import { db } from "@/lib/db/client";
import { scopeOf, type Dispatch } from "@/lib/review/dispatch";
import { graphSchema, hasStep } from "@/lib/review/graph";
import { REVIEWER_ROLES, type ReviewerRole } from "@/lib/review/levels";
import { hasVerdict, isBusy } from "@/lib/review/pass";
import { passPlanSchema } from "@/lib/review/plan";
import { recordEvent } from "@/lib/services/events";
import { defineCommand } from "@/lib/services/use-case";
import { lockPass } from "./lock-pass";
import { extendReview, requireCurrentAndOpen } from "./pipeline-kind";
import { requireModel } from "@/lib/services/runs/require-model";

const requestSchema = z.object({
  role: z.string().trim().max(100),
  /** Globs; none means every file of the change. */
  scope: z.array(z.string().trim().min(1).max(500)).max(50).default([]),
  promptOverride: z.string().trim().max(20_000).optional(),
});

export interface Dispatched {
  dispatched: { role: ReviewerRole; files: number }[];
  /** Roles that no agent has. */
  unmatched: string[];
}

/** Sends chosen reviewers to chosen files of a finished pass. They add findings, and never improve its coverage. */
export const dispatchReviewers = defineCommand({
  permission: "review",
  input: z.object({
    passId: z.string(),
    reviewers: z.array(requestSchema).min(1, "Choose at least one reviewer.").max(10),
    concurrency: z.int().min(1).optional(),
  }),
  async run(caller, { passId, reviewers, concurrency }): Promise<Dispatched> {
    await requireModel(caller.workspaceId);
    const roleOf = (named: string): ReviewerRole | undefined =>
      REVIEWER_ROLES.find((role) => role === named.toLowerCase());
    const unmatched = reviewers.map(({ role }) => role).filter((named) => !roleOf(named));
    const dispatches = reviewers.flatMap(({ role: named, scope, promptOverride }): Dispatch[] => {
      const role = roleOf(named);
      return role ? [{ role, paths: scope, brief: promptOverride || null }] : [];
    });

    return db().$transaction(async (tx) => {
      const pass = await lockPass(tx, caller, passId);
      requireCurrentAndOpen(pass);
      if (isBusy(pass.status))
        throw new AppError("conflict", "This review is still running. Add reviewers when it has ended.");
      if (!hasVerdict(pass.status)) throw new AppError("conflict", "This review did not finish. Retry it first.");

      if (!hasStep(graphSchema.parse(pass.run.graph), "fan_out")) {
        throw new AppError(
          "conflict",
          "This pass was made by a pipeline with reviewers of its own. Ask for a review first.",
        );
      }

      const paths = passPlanSchema.parse(pass.plan).cohorts.flatMap((cohort) => cohort.paths);
      const dispatched = dispatches.map((dispatch) => {
        const files = paths.filter(scopeOf(dispatch)).length;
        if (files > 0) return { role: dispatch.role, files };
        throw new AppError(
          "invalid",
          `No reviewable file of this change matches ${dispatch.paths.join(", ") || "the scope"}. Nobody was sent.`,
        );
      });
      if (dispatches.length > 0) {
        await extendReview(tx, pass, { dispatches, concurrency });
        await recordEvent(tx, caller, "pass.reviewers_added", passId, { dispatches });
      }
      return { dispatched, unmatched };
    });
  },
});
