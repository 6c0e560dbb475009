import type { AgentRunRecord } from "@/lib/ports/store";
import { agentOutcomeSchema, assignmentSchema } from "@/lib/review/agent-run";
import { assess, type Assessment } from "@/lib/review/assess";
import type { Filing, Ledger } from "@/lib/review/finding";
import { ledgerSchema } from "@/lib/review/ledger-schema";
import { passPlanSchema } from "@/lib/review/plan";
import { loadCheckReports } from "./check-reports";
import { sumUsage } from "@/lib/review/usage";
import type { Transaction } from "./client";
import { loadFilings, loadOpinions } from "./filings";
import type { Pass } from "./generated/client";
import { unreviewedFixes } from "./unreviewed-fixes";

/** Held until the transaction ends. Take it before changing anything that a verdict or a publication depends on. */
export async function lockSpace(tx: Transaction, spaceId: string): Promise<void> {
  await tx.$executeRaw`SELECT 1 FROM "Space" WHERE id = ${spaceId} FOR NO KEY UPDATE`;
}

async function withUnreviewedFixes(tx: Transaction, filings: Filing[]): Promise<Filing[]> {
  const resolvedIds = filings.filter(({ state }) => state === "resolved").map(({ id }) => id);
  if (resolvedIds.length === 0) return filings;
  const fixes = await unreviewedFixes(tx, { id: { in: resolvedIds } });
  const shas = new Map(fixes.map(({ findingId, check }) => [findingId, check.headSha]));
  return filings.map((filing) => (shas.has(filing.id) ? { ...filing, unreviewedFixSha: shas.get(filing.id) } : filing));
}

/** With `findingIds`, it has the filings and opinions of those findings alone. */
export async function loadLedger(tx: Transaction, passId: string, findingIds?: string[]): Promise<Ledger> {
  const filings = await withUnreviewedFixes(tx, await loadFilings(tx, { passId, findingIds }));
  const opinions = await loadOpinions(tx, passId, findingIds && filings.map(({ id }) => id));
  return { filings, opinions, ...(await loadAnswers(tx, passId)) };
}

type Answers = Pick<Ledger, "decisions" | "rulings">;

/** What people answered to checks and to disagreements, in the space of this pass. */
async function loadAnswers(tx: Transaction, passId: string): Promise<Answers> {
  const [answers] = await tx.$queryRaw<Answers[]>`
    SELECT (
      SELECT coalesce(json_agg(json_build_object('id', key, 'outcome', outcome, 'reason', reason, 'by', d.by) ORDER BY key), '[]')
      FROM "CheckDecision" d WHERE d."spaceId" = p."spaceId"
    ) AS decisions, (
      SELECT coalesce(json_agg(json_build_object(
        'key', r.key, 'sideId', r."sideId", 'by', json_build_object('id', a.id, 'kind', a.kind, 'name', a.name)
      ) ORDER BY r."createdAt", r.key), '[]')
      FROM "Ruling" r JOIN "Actor" a ON a.id = r."actorId" WHERE r."spaceId" = p."spaceId"
    ) AS rulings
    FROM "Pass" p WHERE p.id = ${passId}`;
  return answers ?? { decisions: [], rulings: [] };
}

/** A replaced pass's is as it stood then. Read the pass first, so that one which says that it is finished lacks no finding. */
export async function ledgerOfPass(tx: Transaction, pass: Pick<Pass, "id" | "finalLedger">): Promise<Ledger> {
  return pass.finalLedger ? ledgerSchema.parse(pass.finalLedger) : loadLedger(tx, pass.id);
}

/** Findings go on changing in later passes. This keeps them as they stood, for a pass that is being replaced. */
export async function freezeLedger(tx: Transaction, passId: string): Promise<void> {
  const ledger = JSON.stringify(await loadLedger(tx, passId));
  await tx.$executeRaw`UPDATE "Pass" SET "finalLedger" = ${ledger}::jsonb WHERE id = ${passId}`;
}

/** Oldest first. */
export async function loadAgentRuns(tx: Transaction, runId: string): Promise<AgentRunRecord[]> {
  const rows = await tx.agentRun.findMany({ where: { runId }, orderBy: [{ startedAt: "asc" }, { id: "asc" }] });
  return rows.map(({ id, agent, attempt, model, turns, ...row }) => ({
    id,
    agent,
    attempt,
    model,
    turns,
    assignment: assignmentSchema.parse(row.assignment),
    outcome: agentOutcomeSchema.nullable().parse(row.outcome),
    usage: { ...sumUsage([row]), estimated: row.estimated },
  }));
}

/** Null until the pass has been opened. Its verdict counts only once `hasVerdict(status)`. */
export async function loadAssessment(tx: Transaction, passId: string, ledger?: Ledger): Promise<Assessment | null> {
  const pass = await tx.pass.findUniqueOrThrow({
    where: { id: passId },
    select: { id: true, plan: true, runId: true, finalLedger: true },
  });
  if (pass.plan === null) return null;
  return assess({
    plan: passPlanSchema.parse(pass.plan),
    ledger: ledger ?? (await ledgerOfPass(tx, pass)),
    agentRuns: await loadAgentRuns(tx, pass.runId),
    reports: await loadCheckReports(tx, passId),
  });
}

/** Brings the copy of the verdict that lists read up to date. Call it, under `lockSpace`, after any change to findings. */
export async function refreshVerdict(tx: Transaction, passId: string, ledger?: Ledger): Promise<void> {
  const { publishState } = await tx.pass.findUniqueOrThrow({ where: { id: passId }, select: { publishState: true } });
  const assessment = publishState ? await loadAssessment(tx, passId, ledger) : null;
  if (assessment)
    await tx.pass.update({ where: { id: passId }, data: { verdict: assessment.verdict }, select: { id: true } });
}
