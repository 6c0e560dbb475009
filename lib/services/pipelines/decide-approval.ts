import { z } from "zod";
import { AppError } from "@/lib/app-error";
import { db } from "@/lib/db/client";
import { lockRun } from "@/lib/db/store/run-scope";
import { finishIfDone } from "@/lib/db/store/run-store";
import { graphSchema } from "@/lib/review/graph";
import { whyUndecidable } from "@/lib/review/pipelines/gate";
import { redact } from "@/lib/secrets/redact";
import { recordEvent } from "@/lib/services/events";
import { refreshPull } from "@/lib/services/pulls/refresh-pull";
import { continueRun } from "@/lib/services/reviews/pipeline-kind";
import { noSuchRun } from "@/lib/services/runs/control";
import { defineCommand } from "@/lib/services/use-case";
import { shortSha } from "@/lib/util/format";

/** An approval is of one commit on one base, so it is refused once either is another, or the pull request has ended. Nothing is ever merged. */
export const decideApproval = defineCommand({
  permission: "publish",
  input: z.object({
    runId: z.string(),
    node: z.string(),
    approved: z.boolean(),
    reason: z.string().trim().max(1_000).default(""),
  }),
  async run(caller, { runId, node, approved, reason: typed }): Promise<null> {
    const found = await db().run.findFirst({
      where: { id: runId, workspaceId: caller.workspaceId, kind: "pipeline" },
      include: { pass: { select: { id: true, headSha: true, baseRef: true } } },
    });
    if (!found) throw noSuchRun();
    const { pullRequestId, headSha, trigger, pipeline, pass } = found;
    const pull = pullRequestId ? await refreshPull(pullRequestId) : null;
    const refusal = pass && pull && whyUndecidable(pass, pull, trigger);
    if (refusal) throw new AppError("conflict", refusal);
    const output = approved ? "approved" : "rejected";
    const reason = await redact(typed);
    const text = `${caller.name} ${output} ${headSha && shortSha(headSha)}.${reason && ` ${reason}`}`;
    await db().$transaction(async (tx) => {
      await lockRun(tx, runId);
      const run = await tx.run.findUniqueOrThrow({ where: { id: runId } });
      const isApproval = graphSchema.parse(run.graph).nodes.some(({ id, type }) => id === node && type === "approval");
      const data = { status: "finished", output, text, finishedAt: new Date() } as const;
      const waiting =
        run.status === "waiting" &&
        isApproval &&
        (await tx.stepRun.updateMany({ where: { runId, node, status: "running" }, data })).count > 0;
      if (!waiting) throw new AppError("conflict", "This run does not wait for that approval.");
      await continueRun(tx, run);
      await finishIfDone(tx, runId);
      await recordEvent(tx, caller, `pipeline.${output}`, pass?.id ?? runId, { name: pipeline, headSha, reason });
    });
    return null;
  },
});
