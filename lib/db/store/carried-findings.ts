import type { Transaction } from "@/lib/db/client";
import { Prisma } from "@/lib/db/generated/client";
import { lockSpace } from "@/lib/db/pass-facts";
import { storable } from "@/lib/db/storable";
import type { CarriedFiling } from "@/lib/ports/store";
import { OBJECTION_SIDE, disputeKey } from "@/lib/review/disagreement";
import { pastSchema, type Past, type Place } from "@/lib/review/finding";
import type { FixCheck } from "@/lib/review/rereview/fix-check";
import { writeLive, type PassScope } from "./run-scope";

export function placementColumns({
  path,
  lines,
  originalCode,
  suggestedCode,
}: Place): Omit<Prisma.PlacementCreateManyInput, "passId" | "filingId"> {
  return {
    path,
    originalCode,
    suggestedCode,
    side: lines?.side ?? null,
    startLine: lines?.start ?? null,
    endLine: lines?.end ?? null,
  };
}

export async function placeCarried(tx: Transaction, scope: PassScope, carried: CarriedFiling[]): Promise<void> {
  if (carried.length === 0) return;
  const { passId, spaceId } = scope;
  const data = storable(carried).map((filing) => ({
    passId,
    filingId: filing.id,
    past: filing.past,
    ...placementColumns(filing),
  }));
  const { count } = await tx.placement.createMany({ data, skipDuplicates: true });
  // The rest is done only when they are first placed: by a later try, they may have been closed or edited again.
  if (count === 0) return;
  const reopening = carried.filter(({ reopens }) => reopens).map(({ id }) => id);
  if (reopening.length > 0) {
    await lockSpace(tx, spaceId);
    const resolved = await tx.filing.findMany({ where: { id: { in: reopening }, state: "resolved" } });
    for (const { id } of resolved) await setState(tx, scope, id, "open", "finding.fix_outdated");
  }
  const outdated = carried.filter(({ sameCode }) => !sameCode).map(({ id }) => id);
  await tx.$executeRaw`UPDATE "Filing" SET edit = edit - 'suggestedCode' - 'suggestedFor' WHERE id = ANY(${outdated}) AND edit IS NOT NULL`;
}

/** Changes the past of a finding and of every filing that is merged into it. */
async function mergeIntoPast(tx: Transaction, passId: string, findingId: string, change: Prisma.Sql): Promise<void> {
  await tx.$executeRaw`
    UPDATE "Placement" SET past = past || ${change}
    WHERE "passId" = ${passId} AND past IS NOT NULL AND "filingId" IN (
      SELECT f.id FROM "Filing" f JOIN "Filing" root ON root."spaceId" = f."spaceId"
      WHERE root.id = ${findingId} AND (f.id = root.id OR f."mergedIntoId" = root.id))`;
}

export function updatePast(tx: Transaction, passId: string, findingId: string, change: Partial<Past>): Promise<void> {
  return mergeIntoPast(tx, passId, findingId, Prisma.sql`${JSON.stringify(change)}::jsonb`);
}

const CODE_HAD_CHANGED = Prisma.sql`past @> '{"codeChanged": true}' OR past @> '{"setAside": true}'`;

/** A dismissal is about the code as it is now. That it had changed is kept within this pass, in case of an undo. */
export function setAsideCodeChanged(tx: Transaction, passId: string, findingId: string): Promise<void> {
  const change = Prisma.sql`jsonb_build_object('codeChanged', false, 'setAside', ${CODE_HAD_CHANGED})`;
  return mergeIntoPast(tx, passId, findingId, change);
}

/** A finding whose dismissal is taken back is owed the check that it was owed before. */
export function restoreCodeChanged(tx: Transaction, passId: string, findingId: string): Promise<void> {
  const change = Prisma.sql`jsonb_build_object('codeChanged', ${CODE_HAD_CHANGED}, 'setAside', false)`;
  return mergeIntoPast(tx, passId, findingId, change);
}

async function lockCarried(
  tx: Transaction,
  { spaceId, passId }: PassScope,
  findingId: string,
): Promise<{ past: Past; state: string }> {
  await lockSpace(tx, spaceId);
  const { past, filing } = await tx.placement.findUniqueOrThrow({
    where: { passId_filingId: { passId, filingId: findingId } },
    include: { filing: true },
  });
  return { past: pastSchema.parse(past), state: filing.state };
}

async function setState(
  tx: Transaction,
  { workspaceId, passId }: PassScope,
  findingId: string,
  state: "open" | "resolved",
  type: string,
): Promise<void> {
  await tx.filing.update({ where: { id: findingId }, data: { state, dismissReason: null } });
  await tx.event.create({ data: { workspaceId, type, subjectId: findingId, data: { passId } } });
}

async function liftRatings(tx: Transaction, { spaceId }: PassScope, findingId: string): Promise<void> {
  await tx.$executeRaw`UPDATE "Filing" SET edit = edit - '{kind,priority,confidence}'::text[] WHERE id = ${findingId}`;
  const filings = await tx.filing.findMany({
    where: { spaceId, OR: [{ id: findingId }, { mergedIntoId: findingId }] },
    select: { id: true },
  });
  await tx.ruling.deleteMany({
    where: {
      spaceId,
      key: { not: disputeKey(findingId) },
      sideId: { not: null },
      OR: filings.map(({ id }) => ({ key: { contains: id } })),
    },
  });
}

export function markFoundAgain(scope: PassScope, findingId: string, { worse }: { worse: boolean }): Promise<void> {
  return writeLive(scope, async (tx) => {
    const { past, state } = await lockCarried(tx, scope, findingId);
    if (worse) await liftRatings(tx, scope, findingId);
    const lifted = await tx.ruling.deleteMany({
      where: { spaceId: scope.spaceId, key: disputeKey(findingId), sideId: OBJECTION_SIDE },
    });
    const reopens = state !== "open" || lifted.count > 0;
    if (reopens) await setState(tx, scope, findingId, "open", "finding.found_again");
    const foundAgain = reopens || past.foundAgain === "reopened" ? "reopened" : "still_open";
    const check = past.check?.result.status === "closed" ? null : past.check;
    await updatePast(tx, scope.passId, findingId, { foundAgain, codeChanged: false, check });
  });
}

export function saveCheck(scope: PassScope, findingId: string, check: FixCheck): Promise<void> {
  return writeLive(scope, async (tx) => {
    const { past, state } = await lockCarried(tx, scope, findingId);
    const { status } = check.result;
    if (state !== "open" || (status === "closed" && past.foundAgain !== "no")) return;
    await updatePast(tx, scope.passId, findingId, { check, ...(status === "next_run" && { codeChanged: false }) });
    if (status === "closed") await setState(tx, scope, findingId, "resolved", "finding.fixed");
  });
}
