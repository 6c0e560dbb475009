import { z } from "zod";
import { AppError, messageOf } from "@/lib/app-error";
import { joinLintReports, lintFindings, refusedLogReport, type LintFinding } from "@/lib/checks/sarif/lint-findings";
import { parseSarif, sarifTooLarge, type LintRun } from "@/lib/checks/sarif/parse-sarif";
import { actorIdOf } from "@/lib/db/actors";
import { db } from "@/lib/db/client";
import { loadCheckReports, saveCheckReport } from "@/lib/db/check-reports";
import { Prisma } from "@/lib/db/generated/client";
import { storable } from "@/lib/db/storable";
import { placementColumns } from "@/lib/db/store/carried-findings";
import type { CheckReport } from "@/lib/review/axes/check-report";
import { claimSchema } from "@/lib/review/finding";
import { passPlanSchema } from "@/lib/review/plan";
import { checkoutOfPass } from "@/lib/services/checkouts";
import { recordEvent } from "@/lib/services/events";
import { findPass } from "@/lib/services/reviews/find-pass";
import { changeReview, type OpenReview } from "@/lib/services/reviews/change-review";
import { defineCommand } from "@/lib/services/use-case";
import { stableId } from "@/lib/util/stable-id";

export interface SarifReceipt {
  tools: string[];
  results: number;
  /** How many of them became findings. */
  kept: number;
}

/** Files a linter's results on the changed lines of a review. Uploading the same log again changes nothing. */
export const uploadSarif = defineCommand({
  permission: "review",
  input: z.object({
    passId: z.string(),
    name: z.string().max(300).default("The upload"),
    /** Null stands for a log that was too large to take in. */
    sarif: z.string().nullable(),
  }),
  async run(caller, { passId, name, sarif }): Promise<SarifReceipt> {
    await findPass(caller, passId);
    const { plan } = await db().pass.findUniqueOrThrow({ where: { id: passId }, select: { plan: true } });
    if (plan === null)
      throw new AppError("conflict", "This review has not checked the commit out yet. Try again in a moment.");
    const { changeId } = passPlanSchema.parse(plan);
    let runs: LintRun[];
    try {
      if (sarif === null) throw sarifTooLarge(name);
      runs = parseSarif(name, sarif);
    } catch (error) {
      await changeReview(caller, passId, (review) => addReport(review, refusedLogReport(messageOf(error), changeId)));
      throw error;
    }
    const lint = storable(await lintFindings(runs, await checkoutOfPass(passId), changeId));
    const tools = storable([...new Set(runs.map(({ tool }) => tool))]);

    return changeReview(caller, passId, async (review) => {
      const { tx } = review;
      for (const tool of tools) {
        const authorId = await actorIdOf(tx, caller.workspaceId, "tool", tool);
        const ids = await file(
          review,
          authorId,
          lint.findings.filter((finding) => finding.tool === tool),
        );
        if (lint.completeTools.includes(tool)) await resolveUnreported(review, authorId, ids);
      }
      await addReport(review, lint.report);
      const receipt = { tools, results: runs.flatMap(({ results }) => results).length, kept: lint.findings.length };
      await recordEvent(tx, caller, "pass.sarif_uploaded", passId, {
        name: tools.join(", ") || "no linter",
        number: receipt.kept,
      });
      return receipt;
    });
  },
});

async function addReport({ tx, passId }: OpenReview, report: CheckReport): Promise<void> {
  const earlier = (await loadCheckReports(tx, passId)).find(({ axis }) => axis === report.axis);
  await saveCheckReport(tx, passId, joinLintReports(earlier, report));
}

/** One that was resolved and is reported again reopens. One that a person dismissed stays so. */
async function file({ tx, spaceId, passId }: OpenReview, authorId: string, findings: LintFinding[]): Promise<string[]> {
  const rows = findings.map((finding) => ({ id: stableId(spaceId, finding.key), finding }));
  const ids = rows.map(({ id }) => id);
  await tx.filing.createMany({
    data: rows.map(({ id, finding }) => ({ id, spaceId, authorId, ...claimSchema.parse(finding) })),
    skipDuplicates: true,
  });
  await tx.placement.createMany({
    data: rows.map(({ id, finding }) => ({ passId, filingId: id, ...placementColumns(finding) })),
    skipDuplicates: true,
  });
  await tx.filing.updateMany({ where: { id: { in: ids }, state: "resolved" }, data: { state: "open" } });
  return ids;
}

/** What the tool said of an earlier commit and no longer says, unless a reviewer found it too. */
async function resolveUnreported(
  { tx, spaceId, passId }: OpenReview,
  authorId: string,
  reported: string[],
): Promise<void> {
  const merged = await tx.filing.findMany({
    where: { spaceId, mergedIntoId: { not: null } },
    select: { mergedIntoId: true },
  });
  await tx.filing.updateMany({
    where: {
      authorId,
      state: "open",
      mergedIntoId: null,
      id: { notIn: [...reported, ...merged.flatMap(({ mergedIntoId }) => mergedIntoId ?? [])] },
      placements: { some: { passId, past: { not: Prisma.DbNull } } },
    },
    data: { state: "resolved" },
  });
}
