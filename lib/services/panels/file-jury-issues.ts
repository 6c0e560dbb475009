import { z } from "zod";
import { stableId } from "@/lib/agents/stable-id";
import { AppError } from "@/lib/app-error";
import { actorIdOf } from "@/lib/db/actors";
import { db } from "@/lib/db/client";
import { juryReportSchema } from "@/lib/review/panels/jury";
import { passPlanSchema } from "@/lib/review/plan";
import { recordEvent } from "@/lib/services/events";
import { changeReview } from "@/lib/services/triage/change-review";
import { defineCommand } from "@/lib/services/use-case";
import { noSuchPanel } from "./locks";

const PRIORITIES = { high: "P1", medium: "P2", low: "P3" };

/** A jury only advises. This is how a person makes its issues count: each becomes an unconfirmed finding, once. */
export const fileJuryIssues = defineCommand({
  permission: "triage",
  input: z.object({ panelId: z.string() }),
  async run(caller, { panelId }): Promise<{ filed: number }> {
    const panel = await db().panel.findFirst({
      where: { id: panelId, run: { workspaceId: caller.workspaceId } },
      include: { pass: true },
    });
    if (!panel) throw noSuchPanel();
    const report = juryReportSchema.safeParse(panel.report).data;
    if (!panel.pass || !report)
      throw new AppError("conflict", "Only a jury on a review has issues to file, once it has voted.");
    const paths = passPlanSchema
      .parse(panel.pass.plan)
      .files.map(({ path }) => path)
      .sort((a, b) => b.length - a.length);

    return changeReview(caller, panel.pass.id, async ({ tx, spaceId, passId }) => {
      const authorId = await actorIdOf(tx, caller.workspaceId, "agent", "jury");
      const issues = report.issues.map((issue) => ({ ...issue, id: stableId(panelId, issue.location, issue.issue) }));
      const { count } = await tx.finding.createMany({
        data: issues.map(({ id, location, issue, severity, fix, raisedBy, alsoSaid }) => ({
          id,
          spaceId,
          authorId,
          kind: "recommendation",
          category: "correctness",
          priority: PRIORITIES[severity],
          title: issue.length > 200 ? `${issue.slice(0, 200).toWellFormed()}…` : issue,
          body: [issue, location && `Where: ${location}`, fix && `Direction of the fix: ${fix}`, ...alsoSaid]
            .filter(Boolean)
            .join("\n\n"),
          confidence: raisedBy.length / report.votes.length,
        })),
        skipDuplicates: true,
      });
      await tx.placement.createMany({
        data: issues.map(({ id, location }) => ({
          passId,
          findingId: id,
          path: paths.find((path) => location.includes(path)),
        })),
        skipDuplicates: true,
      });
      if (count > 0) await recordEvent(tx, caller, "panel.issues_filed", passId, { number: count });
      return { filed: count };
    });
  },
});
