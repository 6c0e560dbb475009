import { z } from "zod";
import { db } from "@/lib/db/client";
import { isArenaCurrent, runArena } from "@/lib/services/evolution/run-arena";
import { ARENA_WORKFLOW } from "@/lib/services/evolution/start-arena";
import { closeSideRuns } from "./close-side-runs";
import { stoppableStep } from "./stoppable";
import { defineWorkflow } from "./workflow";

export const arenaWorkflow = defineWorkflow({
  name: ARENA_WORKFLOW,
  jobOf: z.object({ id: z.string() }).parse,
  run: ({ id }) =>
    stoppableStep(
      "arena",
      () => isArenaCurrent(id),
      (signal) => runArena(id, signal),
    ),
  async fail({ id }, problem) {
    const where = { runId: id, status: "running" } as const;
    await closeSideRuns(await db().arena.updateManyAndReturn({ where, data: { status: "failed", problem } }), problem);
  },
});
