import { z } from "zod";
import { db } from "@/lib/db/client";
import { blocked } from "@/lib/review/replay/result";
import { REPLAY_WORKFLOW } from "@/lib/services/replay/open-replay";
import { isReplayCurrent, runReplay } from "@/lib/services/replay/run-replay";
import { settle } from "@/lib/services/replay/settle";
import { closeSideRuns } from "./close-side-runs";
import { stoppableStep } from "./stoppable";
import { defineWorkflow } from "./workflow";

export const replayWorkflow = defineWorkflow({
  name: REPLAY_WORKFLOW,
  jobOf: z.object({ id: z.string() }).parse,
  run: ({ id }) =>
    stoppableStep(
      "replay",
      () => isReplayCurrent(id),
      (signal) => runReplay(id, signal),
    ),
  async fail({ id }, problem) {
    const replay = await db().replay.findFirst({ where: { id, endedAt: null }, include: { case: true } });
    if (!replay) return;
    await settle(replay, { result: blocked(problem) });
    await closeSideRuns([replay], problem);
  },
});
