import { z } from "zod";
import { AppError } from "@/lib/app-error";
import { db, type Transaction } from "@/lib/db/client";
import { Prisma } from "@/lib/db/generated/client";
import { loadAssessment } from "@/lib/db/pass-facts";
import { graphSchema } from "@/lib/review/graph";
import { REVIEWER_ROLES, type ReviewerRole } from "@/lib/review/levels";
import { hasVerdict, isBusy } from "@/lib/review/pass";
import { runSettingsSchema } from "@/lib/review/run-settings";
import { modelConfigFor } from "@/lib/services/connections/model-config-for";
import { recordEvent } from "@/lib/services/events";
import { defineCommand } from "@/lib/services/use-case";
import { lockPass, type LockedPass } from "./lock-pass";
import { enqueueReview } from "./review-workflow";
import type { StartedReview } from "./start-review";
import { allowanceOf } from "./workspace-settings";

/** Carries the same pass on: each reviewer, or the one named, reads only what it still owes, on today's budget. */
export const retryReview = defineCommand({
  permission: "review",
  input: z.object({ passId: z.string(), reviewer: z.enum(REVIEWER_ROLES).optional() }),
  async run(caller, { passId, reviewer }): Promise<StartedReview> {
    // Throws when there is no model, before anything is started.
    await modelConfigFor(caller.workspaceId);
    return db().$transaction(async (tx): Promise<StartedReview> => {
      const pass = await lockPass(tx, caller, passId);
      if (isBusy(pass.status)) return { status: "already_running", passId };
      await requireRetryable(tx, pass, reviewer);

      const settings = {
        ...runSettingsSchema.parse(pass.run.settings),
        ...allowanceOf(await tx.workspace.findUniqueOrThrow({ where: { id: caller.workspaceId } })),
        onlyReviewer: reviewer ?? null,
      };
      const run = await tx.run.update({ where: { id: pass.runId }, data: { attempt: { increment: 1 }, settings } });
      const opening = graphSchema.parse(run.graph).nodes.filter(({ type }) => type === "open");
      await tx.stepRun.deleteMany({
        where: { runId: run.id, NOT: { status: "finished", node: { in: opening.map(({ id }) => id) } } },
      });
      await tx.pass.updateMany({
        where: { id: passId },
        data: { status: "requested", problem: null, verdict: Prisma.DbNull, finalizedAt: null },
      });
      await enqueueReview(tx, { passId, attempt: run.attempt });
      await recordEvent(tx, caller, "pass.retried", passId, { reviewer: reviewer ?? null });
      return { status: "started", passId };
    });
  },
});

async function requireRetryable(
  tx: Transaction,
  { id, status, space }: LockedPass,
  reviewer: ReviewerRole | undefined,
): Promise<void> {
  if (space.activePassId !== id) throw new AppError("conflict", "A newer review has replaced this one.");
  if (space.pullRequest.state !== "open") {
    throw new AppError(
      "conflict",
      `This pull request is ${space.pullRequest.state}. Only an open one can be reviewed.`,
    );
  }
  if (!hasVerdict(status)) return;
  const reviewers = (await loadAssessment(tx, id))?.coverage.reviewers ?? [];
  if (!reviewers.some(({ role, owed }) => owed.length > 0 && (reviewer === undefined || role === reviewer))) {
    throw new AppError("conflict", `There is nothing left for ${reviewer ?? "the reviewers"} to read.`);
  }
}
