import { z } from "zod";
import { AppError } from "@/lib/app-error";
import { limitsFromEnvironment } from "@/lib/config/limits";
import { db } from "@/lib/db/client";
import { freezeLedger, lockSpace } from "@/lib/db/pass-facts";
import { PR_REREVIEW, PR_REVIEW } from "@/lib/review/graph";
import { levelSchema } from "@/lib/review/levels";
import { isBusy } from "@/lib/review/pass";
import { policySchema } from "@/lib/review/policy";
import { runSettingsSchema, scopeSchema } from "@/lib/review/run-settings";
import { redact } from "@/lib/secrets/redact";
import { modelConfigFor } from "@/lib/services/connections/model-config-for";
import { recordEvent } from "@/lib/services/events";
import { refreshPull } from "@/lib/services/pulls/refresh-pull";
import { defineCommand } from "@/lib/services/use-case";
import { enqueueReview } from "./review-workflow";

export interface StartedReview {
  status: "started" | "already_running";
  passId: string;
}

export const startReview = defineCommand({
  permission: "review",
  input: z.object({ pullRequestId: z.string(), level: levelSchema.optional(), scope: scopeSchema }),
  async run(caller, { pullRequestId, level, scope }): Promise<StartedReview> {
    const { workspaceId } = caller;
    const known = await db().pullRequest.findFirst({
      where: { id: pullRequestId, repository: { workspaceId } },
      select: {
        repository: { select: { workspace: true } },
        space: { select: { activePass: { select: { id: true, status: true } } } },
      },
    });
    if (!known) throw new AppError("not_found", "There is no such pull request in this workspace.");
    const running = known.space?.activePass;
    if (running && isBusy(running.status)) return { status: "already_running", passId: running.id };

    // Throws when there is no model, before anything is started.
    await modelConfigFor(workspaceId);
    const pull = await refreshPull(pullRequestId);
    if (pull.state !== "open")
      throw new AppError("conflict", `This pull request is ${pull.state}. Only an open one can be reviewed.`);

    const settings = runSettingsSchema.parse({
      level: level ?? policySchema.parse(known.repository.workspace.policy).level,
      levelWasChosen: level !== undefined,
      title: await redact(pull.title),
      description: await redact(pull.body),
      scope,
      learnedRules: await db().learnedRule.findMany({
        where: { repositoryId: pull.repositoryId },
        orderBy: { createdAt: "desc" },
      }),
      limits: limitsFromEnvironment(),
    });

    return db().$transaction(async (tx): Promise<StartedReview> => {
      await tx.space.createMany({ data: { pullRequestId }, skipDuplicates: true });
      const { id: spaceId } = await tx.space.findUniqueOrThrow({ where: { pullRequestId } });
      await lockSpace(tx, spaceId);
      const previous = await tx.pass.findFirst({
        where: { spaceId },
        orderBy: { number: "desc" },
        select: { id: true, number: true, status: true },
      });
      if (previous && isBusy(previous.status)) return { status: "already_running", passId: previous.id };

      if (previous) await freezeLedger(tx, previous.id);
      const run = await tx.run.create({ data: { workspaceId, graph: previous ? PR_REREVIEW : PR_REVIEW, settings } });
      const pass = await tx.pass.create({
        data: {
          spaceId,
          runId: run.id,
          number: (previous?.number ?? 0) + 1,
          requestedById: caller.actorId,
          level: settings.level,
          headSha: pull.headSha,
          baseRef: pull.baseRef,
        },
      });
      await tx.space.update({ where: { id: spaceId }, data: { activePassId: pass.id } });
      await enqueueReview(tx, { passId: pass.id, attempt: run.attempt });
      await recordEvent(tx, caller, "pass.started", pass.id, { level: settings.level, headSha: pull.headSha });
      return { status: "started", passId: pass.id };
    });
  },
});
