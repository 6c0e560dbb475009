import { z } from "zod";
import { AppError } from "@/lib/app-error";
import { db, type Transaction } from "@/lib/db/client";
import { loadAssessment } from "@/lib/db/pass-facts";
import { REVIEWER_ROLES, type ReviewerRole } from "@/lib/review/levels";
import { hasVerdict, isBusy } from "@/lib/review/pass";
import { recordEvent } from "@/lib/services/events";
import { defineCommand } from "@/lib/services/use-case";
import { lockPass } from "./lock-pass";
import { requireCurrentAndOpen, startNextAttempt } from "./next-attempt";
import { requireModel } from "./require-model";
import type { StartedReview } from "./start-review";

/** Carries the same pass on: each reviewer, or the one named, reads only what it still owes. */
export const retryReview = defineCommand({
  permission: "review",
  input: z.object({ passId: z.string(), reviewer: z.enum(REVIEWER_ROLES).optional() }),
  async run(caller, { passId, reviewer }): Promise<StartedReview> {
    await requireModel(caller.workspaceId);
    return db().$transaction(async (tx): Promise<StartedReview> => {
      const pass = await lockPass(tx, caller, passId);
      if (isBusy(pass.status)) return { status: "already_running", passId };
      requireCurrentAndOpen(pass);
      if (hasVerdict(pass.status)) await requireSomethingOwed(tx, passId, reviewer);
      await startNextAttempt(tx, pass, { onlyReviewer: reviewer });
      await recordEvent(tx, caller, "pass.retried", passId, { reviewer: reviewer ?? null });
      return { status: "started", passId };
    });
  },
});

async function requireSomethingOwed(
  tx: Transaction,
  passId: string,
  reviewer: ReviewerRole | undefined,
): Promise<void> {
  const reviewers = (await loadAssessment(tx, passId))?.coverage.reviewers ?? [];
  if (!reviewers.some(({ role, owed }) => owed.length > 0 && (reviewer === undefined || role === reviewer))) {
    throw new AppError("conflict", `There is nothing left for ${reviewer ?? "the reviewers"} to read.`);
  }
}
