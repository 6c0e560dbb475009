import { DBOS } from "@dbos-inc/dbos-sdk";
import { z } from "zod";
import { isArenaCurrent, runArena } from "@/lib/services/evolution/run-arena";
import { ARENA_WORKFLOW } from "@/lib/services/evolution/start-arena";
import { isPanelCurrent, PANEL_WORKFLOW } from "@/lib/services/panels/open-panel";
import { runPanel } from "@/lib/services/panels/run-panel";
import { REPLAY_WORKFLOW } from "@/lib/services/replay/open-replay";
import { isReplayCurrent, runReplay } from "@/lib/services/replay/run-replay";
import { untilStopped } from "./until-stopped";

export const panelJobSchema = z.object({ panelId: z.string(), attempt: z.int() });
export const idSchema = z.object({ id: z.string() }).transform(({ id }) => id);

/** Each is one durable step, which is aborted once its job is no longer current. */
export function registerStoppableWorkflows(): void {
  register({ name: PANEL_WORKFLOW, step: "sit" }, panelJobSchema, isPanelCurrent, runPanel);
  register({ name: REPLAY_WORKFLOW }, idSchema, isReplayCurrent, runReplay);
  register({ name: ARENA_WORKFLOW }, idSchema, isArenaCurrent, runArena);
}

function register<Job>(
  { name, step = name }: { name: string; step?: string },
  schema: z.ZodType<Job>,
  isCurrent: (job: Job) => Promise<boolean>,
  run: (job: Job, signal: AbortSignal) => Promise<void>,
): void {
  DBOS.registerWorkflow(
    async (input: unknown): Promise<void> => {
      const job = schema.parse(input);
      const work = (): Promise<void> =>
        untilStopped(
          () => isCurrent(job),
          (signal) => run(job, signal),
        );
      await DBOS.runStep(work, { name: step, retriesAllowed: true, maxAttempts: 8 });
    },
    { name },
  );
}
