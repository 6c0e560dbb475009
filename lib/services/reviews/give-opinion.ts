import { z } from "zod";
import { AppError } from "@/lib/app-error";
import { loadLedger } from "@/lib/db/pass-facts";
import { isLive } from "@/lib/review/finding";
import { deriveFindings } from "@/lib/review/findings";
import { opinionArguments } from "@/lib/review/node-arguments";
import { isFiledBy } from "@/lib/review/triage";
import { redact } from "@/lib/secrets/redact";
import { recordEvent } from "@/lib/services/events";
import { changeReview } from "./change-review";
import { defineCommand } from "@/lib/services/use-case";

const EVENT_TYPES = { confirm: "finding.confirmed", dispute: "finding.disputed" } as const;

/** Confirms or disputes someone else's finding as a peer reviewer does, with a reason. The latest opinion counts. */
export const giveOpinion = defineCommand({
  permission: "review",
  input: z.object({
    passId: z.string(),
    findingId: z.string(),
    stance: z.enum(["confirm", "dispute"]),
    reason: opinionArguments.shape.reason,
  }),
  subject: ({ passId }) => ({ passId }),
  async run(caller, { passId, findingId, stance, reason: stated }): Promise<void> {
    const reason = await redact(stated);
    await changeReview(caller, passId, async ({ tx, level, actor }) => {
      const finding = deriveFindings(await loadLedger(tx, passId), level).findings.find(({ id }) => id === findingId);
      if (!finding) throw new AppError("not_found", "This finding is not part of the review.");
      if (isFiledBy(finding, actor)) {
        throw new AppError(
          "conflict",
          `You cannot ${stance} your own finding. A person and all their tokens are one author.`,
        );
      }
      if (!isLive(finding))
        throw new AppError("conflict", `This finding is ${finding.status}. A person can reopen it.`);
      await tx.opinion.create({
        data: { filingId: findingId, passId, actorId: actor.id, stance, reason, viaToken: caller.token?.name },
      });
      await recordEvent(tx, caller, EVENT_TYPES[stance], findingId, { passId, note: reason });
    });
  },
});
