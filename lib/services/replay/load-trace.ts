import { z } from "zod";
import { AppError } from "@/lib/app-error";
import { db } from "@/lib/db/client";
import { loadFilings } from "@/lib/db/filings";
import { loadTranscript } from "@/lib/db/traces";
import type { Checkout } from "@/lib/ports/checkout";
import type { AgentTrace, CommandRecord, Trace } from "@/lib/ports/replay";
import type { AgentRunSummary } from "@/lib/review/agent-run";
import type { Filing } from "@/lib/review/finding";
import { traceIdOf, traceRef } from "@/lib/review/replay/case";
import { checkoutOfPass, checkoutOfPull } from "@/lib/services/checkouts";
import { refreshPull } from "@/lib/services/pulls/refresh-pull";
import { parseAgentRun } from "@/lib/services/runs/agent-run-view";
import { unknownTrace } from "./cases";

export const commandRecordSchema: z.ZodType<CommandRecord> = z.object({
  label: z.string(),
  commit: z.string(),
  command: z.string(),
  files: z.record(z.string(), z.string()),
  exitCode: z.number().nullable(),
  output: z.string(),
  durationMs: z.number(),
  limit: z.enum(["time", "memory", "processes", "disk", "output"]).nullable(),
});

export async function loadTrace(workspaceId: string, ref: string): Promise<Trace> {
  const id = traceIdOf(ref);
  const command = await db().commandRun.findFirst({ where: { id, run: { workspaceId } } });
  if (!command) return loadAgentTrace(workspaceId, id);
  return {
    kind: "command",
    id,
    ...commandRecordSchema.parse(command.record),
    checkout: () => checkoutOfNewestHead(command.pullRequestId),
  };
}

export async function checkoutOfNewestHead(pullRequestId: string | null): Promise<Checkout> {
  if (!pullRequestId) throw new AppError("not_found", "The trace belongs to no pull request.");
  await refreshPull(pullRequestId);
  return checkoutOfPull(pullRequestId);
}

export async function loadAgentTrace(workspaceId: string, id: string): Promise<AgentTrace> {
  const row = await db().agentRun.findFirst({
    where: { id, run: { workspaceId } },
    include: { run: { select: { pass: { select: { id: true } } } } },
  });
  if (!row) throw unknownTrace(traceRef(id));
  const { agent, assignment, outcome, turns } = parseAgentRun(row);
  const passId = row.run.pass?.id;
  return {
    kind: "agent",
    id,
    agent,
    assignment,
    outcome,
    turns,
    messages: await loadTranscript(workspaceId, id),
    wrong: passId ? dismissedAsWrong(await loadFilings(db(), { passId }), { agent, assignment }) : [],
    checkout: passId ? () => checkoutOfPass(passId) : null,
  };
}

/** A filing does not name its conversation. It is taken for that of its author which was given its file. */
export function dismissedAsWrong(
  filings: Filing[],
  { agent, assignment }: Pick<AgentRunSummary, "agent" | "assignment">,
): Filing[] {
  if (!("slices" in assignment)) return [];
  const wrong = new Set(
    filings
      .filter(({ state, dismissReason }) => state === "dismissed" && dismissReason === "wrong")
      .map(({ id }) => id),
  );
  const wasGiven = (path: string | null): boolean =>
    path === null || assignment.slices.some((slice) => slice.path === path);
  return filings.filter(
    ({ id, mergedInto, author, past, path }) =>
      wrong.has(mergedInto ?? id) && !past && author.kind === "agent" && author.name === agent && wasGiven(path),
  );
}
