import { z } from "zod";
import { AppError } from "@/lib/app-error";
import { loadPassStatus } from "@/lib/db/pass-status";
import { hasVerdict, isReviewing } from "@/lib/review/pass";
import { changeReview } from "./change-review";
import { defineCommand } from "@/lib/services/use-case";

/** Recomputes the verdict of a finished pass. Only reviewers finish a pass, so this can neither end one nor add coverage. */
export const finalizeReview = defineCommand({
  permission: "review",
  input: z.object({ passId: z.string() }),
  run: (caller, { passId }): Promise<void> =>
    changeReview(caller, passId, async ({ tx }) => {
      const select = { runId: true, publishState: true };
      const status = await loadPassStatus(tx, await tx.pass.findUniqueOrThrow({ where: { id: passId }, select }));
      if (hasVerdict(status)) return;
      throw new AppError(
        "conflict",
        isReviewing(status)
          ? "The reviewers are still at work. The review is finalized when they end."
          : `This review ${status === "failed" ? "failed" : "was cancelled"}, so it has no verdict. Start it again.`,
      );
    }),
});
