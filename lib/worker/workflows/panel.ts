import { z } from "zod";
import { db } from "@/lib/db/client";
import { isPanelCurrent, PANEL_WORKFLOW } from "@/lib/services/panels/open-panel";
import { runPanel } from "@/lib/services/panels/run-panel";
import { closeSideRuns } from "./close-side-runs";
import { stoppableStep } from "./stoppable";
import { defineWorkflow } from "./workflow";

export const panelWorkflow = defineWorkflow({
  name: PANEL_WORKFLOW,
  jobOf: z.object({ panelId: z.string(), attempt: z.int() }).parse,
  run: (job) =>
    stoppableStep(
      "sit",
      () => isPanelCurrent(job),
      (signal) => runPanel(job, signal),
    ),
  async fail({ panelId, attempt }, problem) {
    const where = { id: panelId, status: "running", run: { attempt } } as const;
    await closeSideRuns(await db().panel.updateManyAndReturn({ where, data: { status: "failed", problem } }), problem);
  },
});
