import { z } from "zod";
import { AppError } from "@/lib/app-error";
import { loadAssessment } from "@/lib/db/pass-facts";
import { CHECK_DECISION_OUTCOMES } from "@/lib/review/axes/check-decision";
import { outsideAgentName } from "@/lib/review/outside-agent";
import { redact } from "@/lib/secrets/redact";
import { recordEvent } from "@/lib/services/events";
import { changeReview } from "@/lib/services/reviews/change-review";
import { defineCommand } from "@/lib/services/use-case";

/** Approves or rejects what checks found, or waives what they could not examine. No outcome takes a decision back. */
export const decide = defineCommand({
  permission: "triage",
  input: z.object({
    passId: z.string(),
    keys: z.array(z.string()).min(1).max(10_000),
    outcome: z.enum(CHECK_DECISION_OUTCOMES).nullable(),
    reason: z.string().trim().max(500, "A reason has at most 500 characters.").default(""),
  }),
  subject: ({ passId }) => ({ sort: "triage", passId, findings: { passId, findingIds: [] } }),
  run: (caller, { passId, keys, outcome, reason }): Promise<null> =>
    changeReview(caller, passId, async ({ tx, spaceId }) => {
      const axes = (await loadAssessment(tx, passId))?.axes ?? [];
      const wanted = new Set(keys);
      const asked = axes.flatMap(({ axis, entries = [] }) =>
        entries.filter(({ id }) => wanted.has(id)).map((it) => ({ axis, ...it })),
      );
      if (new Set(asked.map(({ id }) => id)).size < wanted.size) {
        throw new AppError("conflict", "The checks no longer report that. Reload the page.");
      }
      if (outcome !== null && asked.some(({ isGap }) => isGap !== (outcome === "waived"))) {
        throw new AppError("invalid", "Only what could not be checked is waived. A change is approved or rejected.");
      }
      if (outcome === "waived" && reason === "")
        throw new AppError("invalid", "A waiver needs a reason, which is published.");

      const by = caller.token ? outsideAgentName(caller.name, caller.token.name) : caller.name;
      const decision = { spaceId, by, reason: (await redact(reason)) || null };
      await tx.checkDecision.deleteMany({ where: { spaceId, key: { in: keys } } });
      if (outcome)
        await tx.checkDecision.createMany({ data: [...wanted].map((key) => ({ ...decision, key, outcome })) });
      await recordEvent(tx, caller, `axis.${outcome ?? "undecided"}`, passId, {
        passId,
        keys,
        reason: decision.reason,
        name: asked[0]?.axis,
        title: asked[0]?.text.slice(0, 300),
        number: wanted.size,
      });
      return null;
    }),
});
