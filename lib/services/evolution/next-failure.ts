import { REMOVED } from "@/lib/db/blobs";
import { db } from "@/lib/db/client";
import { loadFilings } from "@/lib/db/filings";
import type { RunScope } from "@/lib/db/store/run-scope";
import type { AgentTrace } from "@/lib/ports/replay";
import type { Filing } from "@/lib/review/finding";
import { traceIdOf } from "@/lib/review/replay/case";
import { dismissedAsWrong, loadAgentTrace } from "@/lib/services/replay/load-trace";
import { parseAgentRun } from "@/lib/services/runs/agent-run-view";
import { loadOnce } from "@/lib/util/collections";

const LOOK_BACK_MS = 30 * 24 * 3_600_000;

/** A cancelled conversation, or one that the budget cut off, says nothing about its reviewer. */
export async function nextFailure({ workspaceId, runId, attempt }: RunScope): Promise<AgentTrace | null> {
  // After a crash the inspector carries on with the trace that it began.
  const first = await db().agentRun.findFirst({ where: { runId, attempt } });
  const begun = first && parseAgentRun(first).assignment;
  if (begun?.task === "inspect") return loadAgentTrace(workspaceId, begun.traceId);

  const cases = await db().replayCase.findMany({
    where: { workspaceId, candidates: { some: {} } },
    select: { traceRefs: true },
  });
  const hasWrong = { pass: { placements: { some: { filing: { dismissReason: "wrong" as const } } } } };
  const rows = await db().agentRun.findMany({
    where: {
      id: { notIn: cases.flatMap(({ traceRefs }) => traceRefs.map(traceIdOf)) },
      messages: { none: { blobHash: REMOVED } },
      startedAt: { gte: new Date(Date.now() - LOOK_BACK_MS) },
      run: { workspaceId, pass: { isNot: null } },
      OR: [{ status: "failed" }, { run: hasWrong }],
    },
    include: { run: { select: { pass: { select: { id: true } } } } },
    orderBy: { startedAt: "desc" },
    take: 500,
  });
  const readings = rows
    .map((row) => ({ ...parseAgentRun(row), passId: row.run.pass?.id ?? "" }))
    .filter(({ assignment }) => "slices" in assignment);
  const filingsByPass = new Map<string, Promise<Filing[]>>();
  for (const { passId, ...reading } of readings) {
    const filings = await loadOnce(filingsByPass, passId, () => loadFilings(db(), { passId }));
    if (dismissedAsWrong(filings, reading).length > 0) return loadAgentTrace(workspaceId, reading.id);
  }
  const failed = readings.find(
    ({ outcome, turns }) =>
      outcome?.status === "failed" && turns > 0 && outcome.cause !== "cancelled" && outcome.cause !== "budget",
  );
  return failed ? loadAgentTrace(workspaceId, failed.id) : null;
}
