import type { DBOSClient } from "@dbos-inc/dbos-sdk";
import { z } from "zod";
import { logger } from "@/lib/config/logger";
import { announce } from "@/lib/db/announce";
import { db } from "@/lib/db/client";
import { whileCurrent } from "@/lib/db/store/run-scope";
import { stopRun } from "@/lib/db/store/run-store";
import { closeAgentRuns } from "@/lib/db/store/transcript-store";
import { PUBLISH_WORKFLOW } from "@/lib/outbound/enqueue";
import { NOTE_WORKFLOW } from "@/lib/outbound/note";
import { endPublication, loadSending, whileSending } from "@/lib/outbound/publication";
import { blocked } from "@/lib/review/replay/result";
import { EVENT_WORKFLOW } from "@/lib/services/bot/store-news";
import { ARENA_WORKFLOW } from "@/lib/services/evolution/start-arena";
import { PANEL_WORKFLOW } from "@/lib/services/panels/open-panel";
import { REVIEW_WORKFLOW } from "@/lib/services/passes/review-workflow";
import { QUESTION_WORKFLOW } from "@/lib/services/questions/ask-question";
import { REPLAY_WORKFLOW } from "@/lib/services/replay/open-replay";
import { settle } from "@/lib/services/replay/settle";
import { jobOf } from "./review-workflow";
import { idSchema, panelJobSchema } from "./stoppable-workflows";

const problem = "The worker gave up after repeated errors, which its log names. Try again.";

/** Shows what a workflow was doing as failed, unless that has ended meanwhile. */
const FAIL: Record<string, (input: unknown) => Promise<void>> = {
  async [REVIEW_WORKFLOW](input) {
    const job = await jobOf(input);
    const run = await db().run.findUnique({ where: { id: job.runId }, select: { workspaceId: true } });
    if (!run) return;
    await whileCurrent({ ...run, ...job }, async (tx) => {
      await stopRun(tx, job.runId, "failed", problem);
      await announce(tx, run.workspaceId);
    });
  },

  async [PUBLISH_WORKFLOW](input) {
    const sending = await loadSending(z.string().parse(input));
    if (!sending) return;
    // As when a person stops it: the next publication first looks for a write that may have left.
    await whileSending(sending, (tx) => endPublication(tx, sending, { status: "stopped", problem, complete: false }));
  },

  async [QUESTION_WORKFLOW](input) {
    const where = { id: z.string().parse(input), answer: null, problem: null };
    await closeRuns(await db().question.updateManyAndReturn({ where, data: { problem } }));
  },

  async [PANEL_WORKFLOW](input) {
    const { panelId, attempt } = panelJobSchema.parse(input);
    const where = { id: panelId, status: "running", run: { attempt } } as const;
    await closeRuns(await db().panel.updateManyAndReturn({ where, data: { status: "failed", problem } }));
  },

  async [ARENA_WORKFLOW](input) {
    const where = { runId: idSchema.parse(input), status: "running" } as const;
    await closeRuns(await db().arena.updateManyAndReturn({ where, data: { status: "failed", problem } }));
  },

  async [REPLAY_WORKFLOW](input) {
    const where = { id: idSchema.parse(input), endedAt: null };
    const replay = await db().replay.findFirst({ where, include: { case: true } });
    if (!replay) return;
    await settle(replay, { result: blocked(problem) });
    await closeRuns([replay]);
  },

  async [EVENT_WORKFLOW](input) {
    const where = { id: z.string().parse(input), handledAt: null };
    await db().botEvent.updateMany({ where, data: { handledAt: new Date(), outcome: `Failed: ${problem}` } });
  },

  async [NOTE_WORKFLOW](input) {
    await db().note.updateMany({
      where: { id: z.string().parse(input), ended: false },
      data: { ended: true, problem },
    });
  },
};

async function closeRuns(failed: { runId: string }[]): Promise<void> {
  for (const { runId } of failed) {
    const { workspaceId } = await db().run.findUniqueOrThrow({ where: { id: runId }, select: { workspaceId: true } });
    await closeAgentRuns(db(), { runId }, { status: "failed", cause: "cancelled", message: problem });
    await announce(db(), workspaceId);
  }
}

/** DBOS gives up on a workflow that threw, or whose worker died a hundred times. Its work would look busy for ever. */
export async function failBrokenWorkflows(dbos: Pick<DBOSClient, "listWorkflows" | "deleteWorkflow">): Promise<void> {
  const broken = await dbos.listWorkflows({ status: ["ERROR", "MAX_RECOVERY_ATTEMPTS_EXCEEDED"], limit: 100 });
  for (const { workflowID: workflow, workflowName, input, status, error } of broken) {
    try {
      await FAIL[workflowName]?.(input?.[0]);
      await dbos.deleteWorkflow(workflow);
      logger.error({ err: error ?? status, workflow }, "A workflow broke, and its work is shown as failed");
    } catch (err) {
      logger.error({ err, workflow }, "A broken workflow could not be ended");
    }
  }
}
