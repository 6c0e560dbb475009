import { z } from "zod";
import { AppError } from "@/lib/app-error";
import { db } from "@/lib/db/client";
import type { Prisma, Replay, ReplayPurpose } from "@/lib/db/generated/client";
import type { CommandRecord } from "@/lib/ports/replay";
import { proofSchema, type Proof } from "@/lib/review/replay/proof";
import { EVIDENCE_FOLDER, replayResultSchema, type ReplayResult } from "@/lib/review/replay/result";
import type { RunStatus } from "@/lib/review/run-status";
import { agentRunView, OLDEST_FIRST, parseAgentRun, type AgentRunView } from "@/lib/services/runs/agent-run-view";
import { findPass } from "@/lib/services/reviews/find-pass";
import { defineQuery } from "@/lib/services/use-case";
import { commandRecordSchema } from "./load-trace";

export interface ReplayRow extends Pick<Replay, "id" | "caseId" | "runId" | "headSha"> {
  requestedBy: string;
  purpose: ReplayPurpose;
  createdAt: string;
  /** Null while it runs. */
  result: ReplayResult | null;
  proof: Proof | null;
  /** Of its run. Null for a step of a review or a pipeline, which is cancelled and retried with that. */
  status: RunStatus | null;
}

export const WITH_RUN = { run: { select: { status: true, startedBy: true, parentId: true } } } as const;

export function replayRow(replay: Prisma.ReplayGetPayload<{ include: typeof WITH_RUN }>): ReplayRow {
  const { id, caseId, runId, headSha, purpose, run } = replay;
  return {
    id,
    caseId,
    runId,
    headSha,
    requestedBy: purpose === "evolution" ? purpose : run.startedBy,
    purpose,
    createdAt: replay.createdAt.toISOString(),
    result: replayResultSchema.nullable().parse(replay.result),
    proof: proofSchema.nullable().parse(replay.proof),
    status: purpose === "evolution" || run.parentId ? null : run.status,
  };
}

export interface ReplayView extends ReplayRow {
  files: string[];
  commands: (CommandRecord & { id: string })[];
  agentRuns: AgentRunView[];
}

export const getReplay = defineQuery({
  permission: "read",
  input: z.object({ replayId: z.string() }),
  async run({ workspaceId }, { replayId }): Promise<ReplayView> {
    const replay = await db().replay.findFirst({
      where: { id: replayId, run: { workspaceId } },
      include: { ...WITH_RUN, case: true },
    });
    if (!replay) throw new AppError("not_found", "There is no such replay in this workspace.");
    const { runId, purpose } = replay;
    const inReview = {
      runId: replay.run.parentId ?? "",
      assignment: { equals: { task: "recheck", findingIds: [replay.case.findingId] } },
    };
    const [files, commands, agentRuns] = await Promise.all([
      db().artifact.findMany({ where: { runId, name: { startsWith: EVIDENCE_FOLDER } }, orderBy: { name: "asc" } }),
      db().commandRun.findMany({ where: { runId }, orderBy: { sequence: "asc" } }),
      db().agentRun.findMany({
        where: {
          OR: [{ runId, node: purpose === "evolution" ? { notIn: ["inspect", "engineer"] } : undefined }, inReview],
        },
        ...OLDEST_FIRST,
      }),
    ]);
    return {
      ...replayRow(replay),
      files: files.map(({ name }) => name),
      commands: commands.map(({ id, record }) => ({ id, ...commandRecordSchema.parse(record) })),
      agentRuns: agentRuns.map(parseAgentRun).map(agentRunView),
    };
  },
});

/** Those that someone asked for, on the findings of this pass. Newest first. */
export const listFindingReplays = defineQuery({
  permission: "read",
  input: z.object({ passId: z.string() }),
  async run(caller, { passId }): Promise<(ReplayRow & { findingId: string | null })[]> {
    await findPass(caller, passId);
    const rows = await db().replay.findMany({
      where: { run: { parentId: null }, case: { finding: { placements: { some: { passId } } } } },
      include: { ...WITH_RUN, case: { select: { findingId: true } } },
      orderBy: { createdAt: "desc" },
    });
    return rows.map((row) => ({ ...replayRow(row), ...row.case }));
  },
});
