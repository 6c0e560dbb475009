import { AppError } from "@/lib/app-error";
import { db, type Transaction } from "@/lib/db/client";
import type { ReplayCase as CaseRow } from "@/lib/db/generated/client";
import { loadAgentRuns } from "@/lib/db/pass-facts";
import { storable } from "@/lib/db/storable";
import { caseWordsOf } from "@/lib/replay/case-words";
import type { Finding } from "@/lib/review/finding";
import { traceIdOf, traceRef, type ReplayCase } from "@/lib/review/replay/case";
import { redact } from "@/lib/secrets/redact";

export function toCase({ key, intent, expectedOutcome, traceRefs }: CaseRow): ReplayCase {
  return { id: key, intent, expected_outcome: expectedOutcome, source_trace_refs: traceRefs };
}

export function noSuchCase(): AppError {
  return new AppError("not_found", "There is no such case in this workspace.");
}

/** Made at its first use, from the finding as it is worded then. */
export async function caseOfFinding(tx: Transaction, finding: Finding): Promise<CaseRow> {
  const { id: findingId, path, author } = finding;
  const known = await tx.replayCase.findUnique({ where: { findingId } });
  if (known) return known;
  const { runId, run, space } = await tx.pass.findFirstOrThrow({
    where: { placements: { some: { filingId: findingId } } },
    orderBy: { number: "asc" },
    select: {
      runId: true,
      run: { select: { workspaceId: true } },
      space: { select: { pullRequest: { select: { repositoryId: true } } } },
    },
  });
  const agentRuns = await loadAgentRuns(tx, runId);
  const readers = agentRuns.filter(
    ({ assignment }) => "slices" in assignment && assignment.slices.some((slice) => slice.path === path),
  );
  // What a person or a linter filed has no trace of its own, and points at the review in which it stands.
  const source = readers.find(({ agent }) => agent === author.name) ?? readers[0] ?? agentRuns[0];
  const data = {
    findingId,
    key: `finding-${findingId}`,
    workspaceId: run.workspaceId,
    repositoryId: space.pullRequest.repositoryId,
    ...(await caseWordsOf(finding)),
    traceRefs: source ? [traceRef(source.id)] : [],
  };
  await tx.replayCase.createMany({ data: storable(data), skipDuplicates: true });
  return tx.replayCase.findUniqueOrThrow({ where: { findingId } });
}

/** Stores a case, or gives the one that has its id. Throws `AppError` for an unknown trace, or a frozen field that differs. */
export async function admitCase(workspaceId: string, given: ReplayCase): Promise<CaseRow> {
  const repositories = await Promise.all(given.source_trace_refs.map((ref) => repositoryOfTrace(workspaceId, ref)));
  const key = storable(given.id);
  const frozen = storable({
    intent: await redact(given.intent),
    expectedOutcome: await redact(given.expected_outcome),
  });
  // Such an id is its finding's, which may not have needed it yet.
  if (!key.startsWith("finding-")) {
    const data = {
      ...frozen,
      workspaceId,
      key,
      traceRefs: [...new Set(given.source_trace_refs)],
      repositoryId: repositories.find(Boolean),
    };
    await db().replayCase.createMany({ data, skipDuplicates: true });
  }
  const row = await db().replayCase.findUnique({ where: { workspaceId_key: { workspaceId, key } } });
  if (!row) throw noSuchCase();
  const changed = [
    row.intent !== frozen.intent && "intent",
    row.expectedOutcome !== frozen.expectedOutcome && "expected_outcome",
    given.source_trace_refs.some((ref) => !row.traceRefs.includes(ref)) && "source_trace_refs",
  ].filter(Boolean);
  if (changed.length > 0)
    throw new AppError(
      "conflict",
      `The case ${key} is frozen, and this one has another ${changed.join(" and ")}. Give a new case a new id.`,
    );
  return row;
}

async function repositoryOfTrace(workspaceId: string, ref: string): Promise<string | null> {
  const id = traceIdOf(ref);
  const itsRepository = { select: { repositoryId: true } };
  const run = await db().run.findFirst({
    where: { workspaceId, OR: [{ agentRuns: { some: { id } } }, { commandRuns: { some: { id } } }] },
    select: { repositoryId: true, panel: itsRepository, replay: { select: { case: itsRepository } } },
  });
  if (!run) throw unknownTrace(ref);
  return run.repositoryId ?? run.panel?.repositoryId ?? run.replay?.case.repositoryId ?? null;
}

export function unknownTrace(ref: string): AppError {
  return new AppError("not_found", `${ref} is no trace of this workspace.`);
}
