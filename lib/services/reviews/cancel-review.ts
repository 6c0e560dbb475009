import { z } from "zod";
import { AppError } from "@/lib/app-error";
import { db } from "@/lib/db/client";
import { stopRun } from "@/lib/db/store/run-store";
import { isReviewing } from "@/lib/review/pass";
import { recordEvent } from "@/lib/services/events";
import { defineCommand } from "@/lib/services/use-case";
import { lockPass } from "./lock-pass";

/** The worker notices within a second, and drops its requests to the model. What was filed stays. */
export const cancelReview = defineCommand({
  permission: "review",
  input: z.object({ passId: z.string() }),
  run: (caller, { passId }): Promise<null> =>
    db().$transaction(async (tx) => {
      const { status, runId } = await lockPass(tx, caller, passId);
      if (status === "cancelled") return null;
      if (!isReviewing(status)) throw new AppError("conflict", "This review has already ended.");
      await stopRun(tx, runId, "cancelled", `Cancelled by ${caller.name}.`);
      await recordEvent(tx, caller, "pass.cancelled", passId);
      return null;
    }),
});
