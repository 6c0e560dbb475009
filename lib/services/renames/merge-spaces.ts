import type { Transaction } from "@/lib/db/client";
import { loadFilings } from "@/lib/db/filings";
import { Prisma, type Filing as StoredFiling } from "@/lib/db/generated/client";
import { freezeLedger, refreshVerdict } from "@/lib/db/pass-facts";
import { placementColumns } from "@/lib/db/store/carried-findings";
import { sameDefect } from "@/lib/review/duplicates";
import type { Filing, Past } from "@/lib/review/finding";
import { groupBy } from "@/lib/util/collections";

const TRIAGE = ["confirmed", "resolved", "dismissed", "dismissed_on_github", "reopened", "fixed", "found_again"];

/** A pass, with each of its findings as the filings that make it up. */
interface Reading {
  id: string;
  headSha: string;
  createdAt: Date;
  findings: Map<string, Filing[]>;
}

/**
 * Makes one of two review spaces of a pull request. `keptId` has the latest pass, which stays the active one and takes on
 * the other's findings, as a re-review would have. Both must be locked and idle.
 */
export async function mergeSpaces(tx: Transaction, keptId: string, twinId: string): Promise<void> {
  const [kept, twin] = [await lastReading(tx, keptId), await lastReading(tx, twinId)];
  const { activePassId: replacedId } = await tx.space.findUniqueOrThrow({ where: { id: twinId } });
  if (replacedId) await freezeLedger(tx, replacedId);
  await tx.space.update({ where: { id: twinId }, data: { activePassId: null } });

  await movePasses(tx, keptId, twinId);
  await tx.filing.updateMany({ where: { spaceId: twinId }, data: { spaceId: keptId } });
  for (const table of [Prisma.raw('"Ruling"'), Prisma.raw('"CheckDecision"')]) {
    await tx.$executeRaw`
      DELETE FROM ${table} a USING ${table} b
      WHERE a."spaceId" IN (${keptId}, ${twinId}) AND b."spaceId" IN (${keptId}, ${twinId}) AND a.key = b.key
        AND (a."createdAt", a."spaceId") < (b."createdAt", b."spaceId")`;
    await tx.$executeRaw`UPDATE ${table} SET "spaceId" = ${keptId} WHERE "spaceId" = ${twinId}`;
  }
  await tx.event.updateMany({ where: { subjectId: twinId }, data: { subjectId: keptId } });

  if (kept && twin) await (kept.createdAt >= twin.createdAt ? carry(tx, twin, kept) : carry(tx, kept, twin));
  const { activePassId } = await tx.space.findUniqueOrThrow({ where: { id: keptId } });
  if (activePassId) await refreshVerdict(tx, activePassId);
}

/** Of the latest pass that got as far as a plan, which is what the next one builds on. */
async function lastReading(tx: Transaction, spaceId: string): Promise<Reading | null> {
  const pass = await tx.pass.findFirst({
    where: { spaceId, plan: { not: Prisma.DbNull } },
    orderBy: { number: "desc" },
    select: { id: true, headSha: true, createdAt: true },
  });
  if (!pass) return null;
  const filings = await loadFilings(tx, { passId: pass.id });
  return { ...pass, findings: groupBy(filings, ({ id, mergedInto }) => mergedInto ?? id) };
}

/** Numbers them all by age. A plan names the pass that it was compared with, so that follows. */
async function movePasses(tx: Transaction, keptId: string, twinId: string): Promise<void> {
  // Through negative numbers, since Postgres checks uniqueness row by row.
  await tx.$executeRaw`
    WITH numbered AS (
      SELECT id, "spaceId", number, row_number() OVER (ORDER BY "createdAt", "spaceId" = ${keptId}, number)::int AS next
      FROM "Pass" WHERE "spaceId" IN (${keptId}, ${twinId})
    )
    UPDATE "Pass" p SET "spaceId" = ${keptId}, number = -own.next, plan = coalesce((
      SELECT jsonb_set(p.plan, '{since,passNumber}', to_jsonb(earlier.next)) FROM numbered earlier
      WHERE earlier."spaceId" = own."spaceId" AND to_jsonb(earlier.number) = p.plan #> '{since,passNumber}'
    ), p.plan)
    FROM numbered own WHERE own.id = p.id`;
  await tx.$executeRaw`UPDATE "Pass" SET number = -number WHERE "spaceId" = ${keptId}`;
}

/** Nothing that `from` found is lost, and what both found on the same code is one finding. */
async function carry(tx: Transaction, from: Reading, to: Reading): Promise<void> {
  const isSameCommit = from.headSha === to.headSha;
  const isRepeat = (a: Filing, b: Filing): boolean =>
    isSameCommit
      ? sameDefect(a, b)
      : a.originalCode !== null && a.originalCode === b.originalCode && sameDefect({ ...a, lines: b.lines }, b);
  const unmatched = new Map(to.findings);

  for (const [id, filings] of from.findings) {
    const match = [...unmatched].find(([, others]) => filings.some((a) => others.some((b) => isRepeat(a, b))));
    const place = match?.[1][0];
    const isElsewhere = !isSameCommit && !match;
    const data = filings.map((filing) => ({
      passId: to.id,
      filingId: filing.id,
      // The lines of another commit say nothing here. The next review checks such a finding again.
      ...placementColumns(isSameCommit ? filing : (place ?? { ...filing, lines: null, suggestedCode: null })),
      past: {
        codeChanged: false,
        check: null,
        ...filing.past,
        foundAgain: match ? "still_open" : "no",
        ...(isElsewhere && { codeChanged: true, edited: "on" }),
      } satisfies Past,
    }));
    await tx.placement.createMany({ data, skipDuplicates: true });
    if (!match) continue;
    unmatched.delete(match[0]);
    await unite(tx, [id, match[0]], isSameCommit);
  }
}

/** The later pass's finding holds the state and the edit for both, and gets each from wherever it was last set. */
async function unite(tx: Transaction, [earlierId, laterId]: [string, string], isSameCommit: boolean): Promise<void> {
  const lastOf = async (types: string[]): Promise<string | undefined> => {
    const where = { subjectId: { in: [earlierId, laterId] }, type: { in: types.map((type) => `finding.${type}`) } };
    return (await tx.event.findFirst({ where, orderBy: { createdAt: "desc" } }))?.subjectId;
  };
  const load = (id: string): Promise<StoredFiling> => tx.filing.findUniqueOrThrow({ where: { id } });
  const triaged = await load((await lastOf(TRIAGE)) ?? laterId);
  const edited = await load((await lastOf(["edited"])) ?? laterId);
  // It was fixed at one commit, and found at a later one.
  const isBack = triaged.id === earlierId && triaged.state === "resolved" && !isSameCommit;
  const { state, dismissReason } = isBack ? await load(laterId) : triaged;

  await tx.filing.updateMany({
    where: { OR: [{ id: earlierId }, { mergedIntoId: earlierId }] },
    data: { mergedIntoId: laterId },
  });
  await tx.filing.update({
    where: { id: laterId },
    data: { state, dismissReason, edit: edited.edit ?? Prisma.DbNull },
  });
}
