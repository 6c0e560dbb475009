import { z } from "zod";
import { AppError } from "@/lib/app-error";
import { db } from "@/lib/db/client";
import type { Replay, ReplayCase, ReplayPurpose } from "@/lib/db/generated/client";
import type { CommandRecord } from "@/lib/ports/replay";
import { proofSchema, type Proof } from "@/lib/review/replay/proof";
import { EVIDENCE_FOLDER, replayResultSchema, type ReplayResult } from "@/lib/review/replay/result";
import { agentRunView, OLDEST_FIRST, parseAgentRun, type AgentRunView } from "@/lib/services/reviews/agent-run-view";
import { findPass } from "@/lib/services/reviews/find-pass";
import { defineQuery, type Caller } from "@/lib/services/use-case";
import { commandRecordSchema } from "./load-trace";

export interface ReplayRow extends Pick<Replay, "id" | "caseId" | "runId" | "headSha" | "requestedBy"> {
  purpose: ReplayPurpose;
  createdAt: string;
  /** Null while it runs. */
  result: ReplayResult | null;
  proof: Proof | null;
  /** It is running, and is no step of a review or a pipeline. */
  canCancel: boolean;
}

export function replayRow(replay: Replay): ReplayRow {
  const { id, caseId, runId, headSha, requestedBy, purpose } = replay;
  return {
    id,
    caseId,
    runId,
    headSha,
    requestedBy,
    purpose,
    createdAt: replay.createdAt.toISOString(),
    result: replayResultSchema.nullable().parse(replay.result),
    proof: proofSchema.nullable().parse(replay.proof),
    canCancel: replay.endedAt === null && replay.parentRunId === null,
  };
}

export async function findReplay({ workspaceId }: Caller, id: string): Promise<Replay & { case: ReplayCase }> {
  const replay = await db().replay.findFirst({ where: { id, run: { workspaceId } }, include: { case: true } });
  if (!replay) throw new AppError("not_found", "There is no such replay in this workspace.");
  return replay;
}

export interface ReplayView extends ReplayRow {
  files: string[];
  commands: (CommandRecord & { id: string })[];
  agentRuns: AgentRunView[];
}

export const getReplay = defineQuery({
  permission: "read",
  input: z.object({ replayId: z.string() }),
  async run(caller, { replayId }): Promise<ReplayView> {
    const replay = await findReplay(caller, replayId);
    const { runId, parentRunId, purpose } = replay;
    const inReview = {
      runId: parentRunId ?? "",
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
      where: { parentRunId: null, case: { finding: { placements: { some: { passId } } } } },
      include: { case: { select: { findingId: true } } },
      orderBy: { createdAt: "desc" },
    });
    return rows.map((row) => ({ ...replayRow(row), ...row.case }));
  },
});
