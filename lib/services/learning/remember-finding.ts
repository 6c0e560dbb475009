import { z } from "zod";
import { AppError } from "@/lib/app-error";
import { ruleDraftSchema } from "@/lib/review/learned-rule";
import { redact } from "@/lib/secrets/redact";
import { recordEvent } from "@/lib/services/events";
import { changeReview } from "@/lib/services/reviews/change-review";
import { defineCommand } from "@/lib/services/use-case";

/** Turns a dismissal into a rule for the later reviews of its repository. */
export const rememberFinding = defineCommand({
  permission: "triage",
  input: ruleDraftSchema.extend({ passId: z.string(), findingId: z.string() }),
  async run(caller, { passId, findingId, paths, text: written }): Promise<{ ruleId: string }> {
    const text = await redact(written);
    return changeReview(caller, passId, async ({ tx, spaceId }) => {
      const finding = await tx.filing.findFirst({
        where: { id: findingId, spaceId },
        select: { state: true, taughtRules: true, space: { select: { pullRequest: true } } },
      });
      if (!finding) throw new AppError("not_found", "This finding is not part of the review.");
      if (finding.state !== "dismissed") throw new AppError("conflict", "Only a dismissed finding can become a rule.");
      if (finding.taughtRules.length > 0) {
        throw new AppError("conflict", "This finding already has a rule. Edit it in Settings, under Learned rules.");
      }
      const { repositoryId } = finding.space.pullRequest;
      const { id: ruleId } = await tx.learnedRule.create({
        data: { repositoryId, paths, text, originId: findingId, createdById: caller.actorId },
      });
      await recordEvent(tx, caller, "rule.learned", ruleId, { findingId, paths, text });
      return { ruleId };
    });
  },
});
