import { z } from "zod";
import { AppError } from "@/lib/app-error";
import type { Checkout } from "@/lib/ports/checkout";
import { linesSchema } from "@/lib/review/draft-comment";
import { claimSchema, type Lines } from "@/lib/review/finding";
import { checkoutOfPass } from "@/lib/services/checkouts";
import { ownDrafts } from "@/lib/services/comments/drafts";
import { recordEvent } from "@/lib/services/events";
import { findPass } from "@/lib/services/reviews/find-pass";
import { defineCommand } from "@/lib/services/use-case";
import { changeReview } from "@/lib/services/reviews/change-review";
import { plural } from "@/lib/util/format";
import { suggestionFor } from "./suggestion-for";

/** Files the caller's own finding on lines of the reviewed commit, or on a whole file. */
export const addFinding = defineCommand({
  permission: "triage",
  input: z.object({
    passId: z.string(),
    claim: claimSchema,
    path: z.string().min(1),
    lines: linesSchema.nullable(),
    suggestedCode: z.string().max(100_000).nullable().default(null),
    /** The version of the caller's draft comment that becomes this finding, and goes with its filing. */
    replacesDraft: z.string().optional(),
  }),
  subject: ({ passId }) => ({ passId }),
  async run(caller, { passId, claim, path, lines, suggestedCode, replacesDraft }): Promise<{ findingId: string }> {
    await findPass(caller, passId);
    const originalCode = await quote(await checkoutOfPass(passId), path, lines);
    const placement = {
      passId,
      path,
      side: lines?.side,
      startLine: lines?.start,
      endLine: lines?.end,
      originalCode,
      suggestedCode: suggestedCode === null ? null : suggestionFor({ lines, originalCode }, suggestedCode),
    };
    return changeReview(caller, passId, async ({ tx, spaceId, actor }) => {
      if (replacesDraft !== undefined) {
        const { count } = await tx.draftComment.deleteMany({ where: { ...ownDrafts(caller), version: replacesDraft } });
        if (count === 0) throw new AppError("conflict", "That comment has been edited, published or deleted since.");
      }
      const { id } = await tx.filing.create({
        data: { ...claim, spaceId, authorId: actor.id, placements: { create: placement } },
      });
      await recordEvent(tx, caller, "finding.added", id, { passId, title: claim.title });
      return { findingId: id };
    });
  },
});

async function quote(checkout: Checkout, path: string, lines: Lines | null): Promise<string | null> {
  const change = (await checkout.changes()).find((file) => file.path === path);
  if (!change) throw new AppError("invalid", `${path} is not among the files that this pull request changes.`);
  if (!lines) return null;
  const text = await checkout.readFile(lines.side === "base" ? (change.previousPath ?? path) : path, lines.side);
  const all = text ? text.replace(/\n$/, "").split("\n") : [];
  if (lines.end > all.length) {
    const version = lines.side === "base" ? "old" : "new";
    throw new AppError("invalid", `The ${version} version of ${path} has only ${plural(all.length, "line")}.`);
  }
  return all.slice(lines.start - 1, lines.end).join("\n");
}
