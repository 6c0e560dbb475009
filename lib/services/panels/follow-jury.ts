import { z } from "zod";
import { AppError } from "@/lib/app-error";
import { actorIdOf } from "@/lib/db/actors";
import { db } from "@/lib/db/client";
import type { Panel } from "@/lib/db/generated/client";
import { loadAssessment } from "@/lib/db/pass-facts";
import { juryReportSchema, type JuryReport } from "@/lib/review/panels/jury";
import { recordEvent } from "@/lib/services/events";
import { changeReview, type OpenReview } from "@/lib/services/reviews/change-review";
import { removeUnlessBuiltOn } from "@/lib/services/triage/remove-finding";
import { takeSteps } from "@/lib/services/triage/triage-review";
import { defineCommand, type Caller } from "@/lib/services/use-case";
import { idOfIssue, followUpOfJury, type JuryFollowUp } from "./jury-follow-up";
import { noSuchPanel } from "./locks";

// A jury only advises. These are how a person makes it count, each all or nothing, and each with its inverse.

const onJury = z.object({ panelId: z.string() });
const onFindings = onJury.extend({ findingIds: z.array(z.string()).min(1).max(1_000) });

async function changeReviewOf<Result>(
  caller: Caller,
  panelId: string,
  change: (review: OpenReview, jury: Panel, report: JuryReport) => Promise<Result>,
): Promise<Result> {
  const jury = await db().panel.findFirst({ where: { id: panelId, run: { workspaceId: caller.workspaceId } } });
  if (!jury) throw noSuchPanel();
  const report = juryReportSchema.safeParse(jury.report).data;
  if (!jury.passId || !report)
    throw new AppError("conflict", "Only a jury on a review can be followed, once it has voted.");
  return changeReview(caller, jury.passId, (review) => change(review, jury, report));
}

async function followUpIn({ tx, passId }: OpenReview, jury: Panel): Promise<JuryFollowUp | null> {
  const assessment = await loadAssessment(tx, passId);
  return assessment && followUpOfJury(jury, assessment);
}

/** Dismisses deciding findings on the word of a jury that passed the verdict. It must have seen each as it stands. */
export const followJury = defineCommand({
  permission: "triage",
  input: onFindings,
  run: (caller, { panelId, findingIds }): Promise<void> =>
    changeReviewOf(caller, panelId, async (review, jury) => {
      const allowed = new Set((await followUpIn(review, jury))?.dismissibleIds);
      if (!findingIds.every((id) => allowed.has(id)))
        throw new AppError("conflict", "The review has changed since this jury saw it. Nothing was dismissed.");
      const steps = [...new Set(findingIds)].map((findingId) => ({ type: "dismiss", findingId }) as const);
      await takeSteps(review, caller, steps, "Followed the jury.");
    }),
});

/** Takes back `followJury`. A finding that someone has reopened or resolved since stays as it is. */
export const unfollowJury = defineCommand({
  permission: "triage",
  input: onFindings,
  run: (caller, { panelId, findingIds }): Promise<void> =>
    changeReviewOf(caller, panelId, async (review) => {
      const dismissed = await review.tx.filing.findMany({
        where: { id: { in: findingIds }, spaceId: review.spaceId, state: "dismissed" },
        select: { id: true },
      });
      await takeSteps(
        review,
        caller,
        dismissed.map(({ id }) => ({ type: "reopen", findingId: id })),
      );
    }),
});

/** Each issue that no finding covers becomes an unconfirmed finding. */
export const fileJuryIssues = defineCommand({
  permission: "triage",
  input: onJury,
  run: (caller, { panelId }): Promise<{ filed: number }> =>
    changeReviewOf(caller, panelId, async (review, jury) => {
      const { tx, spaceId, passId } = review;
      const issues = (await followUpIn(review, jury))?.unfiled ?? [];
      if (issues.length === 0) return { filed: 0 };
      const authorId = await actorIdOf(tx, caller.workspaceId, "agent", "jury");
      await tx.filing.createMany({ data: issues.map(({ id, claim }) => ({ id, spaceId, authorId, ...claim })) });
      await tx.placement.createMany({ data: issues.map(({ id, path }) => ({ passId, filingId: id, path })) });
      await recordEvent(tx, caller, "panel.issues_filed", passId, { number: issues.length });
      return { filed: issues.length };
    }),
});

/** Takes back `fileJuryIssues`, as long as nothing has been built on those findings. */
export const unfileJuryIssues = defineCommand({
  permission: "triage",
  input: onJury,
  run: (caller, { panelId }): Promise<void> =>
    changeReviewOf(caller, panelId, async (review, _jury, { issues }) => {
      const ids = issues.map((issue) => idOfIssue(panelId, issue));
      for (const finding of await review.tx.filing.findMany({ where: { id: { in: ids }, spaceId: review.spaceId } }))
        await removeUnlessBuiltOn(review, caller, finding);
    }),
});
