import { z } from "zod";
import { AppError } from "@/lib/app-error";
import { db } from "@/lib/db/client";
import { hasVerdict, isBusy } from "@/lib/review/pass";
import { recordEvent } from "@/lib/services/events";
import { lockPass } from "@/lib/services/reviews/lock-pass";
import { extendReview, requireCurrentAndOpen } from "@/lib/services/reviews/pipeline-kind";
import type { StartedReview } from "@/lib/services/reviews/start-review";
import { defineCommand } from "@/lib/services/use-case";

/** For a gap whose cause lay outside the commits, such as a sandbox that was off. It asks no model. */
export const rerunChecks = defineCommand({
  permission: "review",
  input: z.object({ passId: z.string() }),
  run: (caller, { passId }): Promise<StartedReview> =>
    db().$transaction(async (tx): Promise<StartedReview> => {
      const pass = await lockPass(tx, caller, passId);
      if (isBusy(pass.status)) return { status: "already_running", passId };
      requireCurrentAndOpen(pass);
      if (!hasVerdict(pass.status)) throw new AppError("conflict", "This review did not finish. Retry it first.");
      await extendReview(tx, pass, { steps: ["checks", "finalize"] });
      await recordEvent(tx, caller, "pass.checks_rerun", passId);
      return { status: "started", passId };
    }),
});
