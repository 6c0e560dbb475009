import { z } from "zod";
import { AppError } from "@/lib/app-error";
import type { Filing } from "@/lib/db/generated/client";
import { recordEvent } from "@/lib/services/events";
import { defineCommand, type Caller } from "@/lib/services/use-case";
import { changeReview, type OpenReview } from "@/lib/services/reviews/change-review";

/** Takes back `addFinding`, as long as nothing has been built on the finding. */
export const removeFinding = defineCommand({
  permission: "triage",
  input: z.object({ passId: z.string(), findingId: z.string() }),
  subject: ({ passId }) => ({ passId }),
  run: (caller, { passId, findingId }) =>
    changeReview(caller, passId, async (review): Promise<void> => {
      const { tx, spaceId, actor } = review;
      const finding = await tx.filing.findFirst({ where: { id: findingId, spaceId, authorId: actor.id } });
      if (!finding) throw new AppError("not_found", "Only your own finding can be removed. Dismiss any other.");
      await removeUnlessBuiltOn(review, caller, finding);
    }),
});

export async function removeUnlessBuiltOn(
  { tx, spaceId, passId }: OpenReview,
  caller: Caller,
  finding: Filing,
): Promise<void> {
  const { id: findingId } = finding;
  const builtOn =
    finding.mergedIntoId !== null ||
    (await tx.filing.count({ where: { spaceId, mergedIntoId: findingId } })) > 0 ||
    (await tx.opinion.count({ where: { filingId: findingId } })) > 0 ||
    (await tx.publication.count({ where: { pass: { spaceId }, createdAt: { gte: finding.createdAt } } })) > 0;
  if (builtOn) {
    throw new AppError("conflict", "This finding has been answered or published, so it stays. Dismiss it instead.");
  }
  await tx.filing.delete({ where: { id: findingId } });
  await recordEvent(tx, caller, "finding.removed", findingId, { passId, title: finding.title });
}
