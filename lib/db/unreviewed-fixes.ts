import { z } from "zod";
import { fixCheckSchema, type FixCheck } from "@/lib/review/rereview/fix-check";
import type { Transaction } from "./client";
import { lockSpace, refreshVerdict } from "./pass-facts";
import { updatePast } from "./store/carried-findings";

interface UnreviewedFix {
  findingId: string;
  check: FixCheck;
}

const verifiedSchema = z.object({ check: fixCheckSchema });

/** The findings that Verify fix resolved at a commit which no pass has reviewed. Such a fix holds for that commit only. */
export async function unreviewedFixes(tx: Transaction, spaceId: string): Promise<UnreviewedFix[]> {
  const resolved = await tx.finding.findMany({
    where: { spaceId, state: "resolved" },
    select: { id: true, placements: { select: { pass: { select: { headSha: true } } } } },
  });
  if (resolved.length === 0) return [];
  const latest = await tx.event.findMany({
    where: { subjectId: { in: resolved.map(({ id }) => id) }, type: { in: ["finding.resolved", "finding.fixed"] } },
    orderBy: { createdAt: "desc" },
    distinct: "subjectId",
  });
  return resolved.flatMap(({ id, placements }) => {
    const check = verifiedSchema.safeParse(latest.find(({ subjectId }) => subjectId === id)?.data).data?.check;
    return check && !placements.some(({ pass }) => pass.headSha === check.headSha) ? [{ findingId: id, check }] : [];
  });
}

/**
 * For when a pull request's head moves. A re-review reads only what changed since the last pass, so it would never see
 * that such a fix was taken back.
 */
export async function reopenUnreviewedFixes(
  tx: Transaction,
  workspaceId: string,
  pullRequestId: string,
): Promise<void> {
  const space = await tx.space.findFirst({ where: { pullRequestId }, select: { id: true } });
  if (!space) return;
  await lockSpace(tx, space.id);
  const fixes = await unreviewedFixes(tx, space.id);
  const { activePassId: passId } = await tx.space.findUniqueOrThrow({ where: { id: space.id } });
  if (!passId || fixes.length === 0) return;
  for (const { findingId } of fixes) {
    await tx.finding.update({ where: { id: findingId }, data: { state: "open" } });
    await updatePast(tx, passId, findingId, { check: null });
    await tx.event.create({
      data: { workspaceId, type: "finding.fix_outdated", subjectId: findingId, data: { passId } },
    });
  }
  await refreshVerdict(tx, passId);
}
