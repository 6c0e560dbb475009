import { z } from "zod";
import { db } from "@/lib/db/client";
import type { SandboxLog } from "@/lib/ports/sandbox";
import type { RunStatus } from "@/lib/review/run-status";
import { noSuchRun } from "@/lib/services/runs/control";
import { defineQuery } from "@/lib/services/use-case";

export interface SandboxLogView {
  status: RunStatus;
  /** Of the latest command of this attempt. */
  log: (SandboxLog & { running: boolean }) | null;
  /** The agent that is at work, if one is. */
  agent: string | null;
}

export const getSandboxLog = defineQuery({
  permission: "read",
  input: z.object({ runId: z.string() }),
  async run({ workspaceId }, { runId }): Promise<SandboxLogView> {
    const run = await db().run.findFirst({
      where: { id: runId, workspaceId },
      select: {
        status: true,
        attempt: true,
        sandboxLog: true,
        agentRuns: { where: { finishedAt: null }, select: { agent: true }, take: 1 },
      },
    });
    if (!run) throw noSuchRun();
    const { status, attempt, sandboxLog: log, agentRuns } = run;
    return {
      status,
      log: log?.attempt === attempt ? { stage: log.stage, output: log.output, running: log.running } : null,
      agent: agentRuns[0]?.agent ?? null,
    };
  },
});
