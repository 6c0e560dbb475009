import { DBOS } from "@dbos-inc/dbos-sdk";
import { z } from "zod";
import { isArenaCurrent, runArena } from "@/lib/services/evolution/run-arena";
import { ARENA_WORKFLOW } from "@/lib/services/evolution/start-arena";
import { REPLAY_WORKFLOW } from "@/lib/services/replay/open-replay";
import { isReplayCurrent, runReplay } from "@/lib/services/replay/run-replay";
import { untilStopped } from "./until-stopped";

const jobSchema = z.object({ id: z.string() });

const WORKFLOWS = [
  { name: REPLAY_WORKFLOW, isCurrent: isReplayCurrent, run: runReplay },
  { name: ARENA_WORKFLOW, isCurrent: isArenaCurrent, run: runArena },
];

export function registerReplayWorkflows(): void {
  for (const { name, isCurrent, run } of WORKFLOWS) {
    DBOS.registerWorkflow(
      async (input: unknown): Promise<void> => {
        const { id } = jobSchema.parse(input);
        const work = (): Promise<void> =>
          untilStopped(
            () => isCurrent(id),
            (signal) => run(id, signal),
          );
        await DBOS.runStep(work, { name, retriesAllowed: true, maxAttempts: 8 });
      },
      { name },
    );
  }
}
