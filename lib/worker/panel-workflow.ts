import { DBOS } from "@dbos-inc/dbos-sdk";
import { z } from "zod";
import { isPanelCurrent, PANEL_WORKFLOW } from "@/lib/services/panels/open-panel";
import { runPanel } from "@/lib/services/panels/run-panel";
import { untilStopped } from "./until-stopped";

const jobSchema = z.object({ panelId: z.string(), attempt: z.int() });

export function registerPanelWorkflow(): void {
  DBOS.registerWorkflow(
    async (input: unknown): Promise<void> => {
      const job = jobSchema.parse(input);
      const sit = (): Promise<void> =>
        untilStopped(
          () => isPanelCurrent(job),
          (signal) => runPanel(job, signal),
        );
      await DBOS.runStep(sit, { name: "sit", retriesAllowed: true, maxAttempts: 8 });
    },
    { name: PANEL_WORKFLOW },
  );
}
