import { z } from "zod";
import { placeFinding } from "@/lib/agents/tools/place-finding";
import { AppError } from "@/lib/app-error";
import { loadAssessment } from "@/lib/db/pass-facts";
import { placementColumns, updatePast } from "@/lib/db/store/carried-findings";
import { claimSchema, isLive, type Claim, type Finding, type Place } from "@/lib/review/finding";
import { filingArguments } from "@/lib/review/node-arguments";
import { isWorseAndSerious, restates } from "@/lib/review/rereview/identity";
import { isFiledBy } from "@/lib/review/triage";
import { redact } from "@/lib/secrets/redact";
import { checkoutOfPass } from "@/lib/services/checkouts";
import { recordEvent } from "@/lib/services/events";
import { findPass } from "./find-pass";
import { changeReview, type OpenReview } from "./change-review";
import { defineCommand } from "@/lib/services/use-case";

export interface Filed {
  findingId: string;
  /** `merged`: someone else had filed the same defect, and the two now confirm each other. */
  result: "filed" | "updated" | "merged";
}

/** Files a finding as a reviewer does: placed by its quote, and joined with any filing of the same defect. */
export const fileFinding = defineCommand({
  permission: "review",
  input: z.object({ passId: z.string(), filing: filingArguments }),
  subject: ({ passId }) => ({ passId }),
  async run(caller, { passId, filing }): Promise<Filed> {
    await findPass(caller, passId);
    // An outside agent reads the code with its secrets, and what it files is shown to our models.
    const claim = { ...claimSchema.parse(filing), title: await redact(filing.title), body: await redact(filing.body) };
    const place = await placeFinding(await checkoutOfPass(passId), {
      ...filing,
      original_code: filing.original_code && (await redact(filing.original_code)),
      suggested_code: filing.suggested_code && (await redact(filing.suggested_code)),
    });

    return changeReview(caller, passId, async (review): Promise<Filed> => {
      const { tx, spaceId, actor } = review;
      const twin = await twinOf(review, { ...claim, ...place });
      const own = twin?.filings.find(({ author }) => author.id === actor.id);
      const said = { ...claim, viaToken: caller.token?.name ?? null };
      const columns = placementColumns(place);
      const { id } = own
        ? await tx.filing.update({
            where: { id: own.id },
            data: { ...said, placements: { updateMany: { where: { passId }, data: columns } } },
          })
        : await tx.filing.create({
            data: {
              ...said,
              spaceId,
              authorId: actor.id,
              mergedIntoId: twin?.id,
              placements: { create: { passId, ...columns } },
            },
          });
      await recordEvent(tx, caller, own ? "finding.edited" : "finding.added", id, { passId, title: claim.title });
      if (!twin) return { findingId: id, result: "filed" };

      if (twin.status === "resolved") {
        await tx.filing.update({ where: { id: twin.id }, data: { state: "open" } });
        await updatePast(tx, passId, twin.id, { foundAgain: "reopened", check: null });
        await recordEvent(tx, caller, "finding.found_again", twin.id, { passId });
      }
      return { findingId: twin.id, result: own ? "updated" : "merged" };
    });
  },
});

/** The finding that is the same defect; of several, a live one, and the author's own. Throws if that was dismissed. */
async function twinOf({ tx, passId, actor }: OpenReview, statement: Claim & Place): Promise<Finding | undefined> {
  const assessment = await loadAssessment(tx, passId);
  if (!assessment) throw new AppError("conflict", "This review has not opened its commit yet. Nothing was filed.");
  // Merged into a finding that a person has edited, a worse statement would be hidden under their rating.
  const wouldHide = (finding: Finding): boolean =>
    finding.edit !== null && !isFiledBy(finding, actor) && isWorseAndSerious(statement, finding);
  const twins = assessment.findings.filter((finding) => restates(statement, finding) && !wouldHide(finding));
  const live = twins.filter(isLive);
  const twin = live.find((finding) => isFiledBy(finding, actor)) ?? live[0] ?? twins[0];
  if (twin?.status !== "dismissed") return twin;
  throw new AppError("conflict", `This is ${twin.id}, which was dismissed. It stays so until a person reopens it.`);
}
