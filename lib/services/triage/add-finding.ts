import { z } from "zod";
import { AppError } from "@/lib/app-error";
import type { Checkout } from "@/lib/ports/checkout";
import { claimSchema, type Lines } from "@/lib/review/finding";
import { checkoutOfPass } from "@/lib/services/checkouts";
import { recordEvent } from "@/lib/services/events";
import { findPass } from "@/lib/services/reviews/find-pass";
import { defineCommand } from "@/lib/services/use-case";
import { changeReview } from "@/lib/services/reviews/change-review";
import { plural } from "@/lib/util/format";
import { suggestionFor } from "./suggestion-for";

const line = z.number().int().positive();
const linesSchema = z
  .object({ side: z.enum(["head", "base"]), start: line, end: line })
  .refine(({ start, end }) => start <= end, "The first line must not come after the last.");

/** Files the caller's own finding on lines of the reviewed commit, or on a whole file. */
export const addFinding = defineCommand({
  permission: "triage",
  input: z.object({
    passId: z.string(),
    claim: claimSchema,
    path: z.string().min(1),
    lines: linesSchema.nullable(),
    suggestedCode: z.string().max(100_000).nullable().default(null),
  }),
  subject: ({ passId }) => ({ passId }),
  async run(caller, { passId, claim, path, lines, suggestedCode }): Promise<{ findingId: string }> {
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
