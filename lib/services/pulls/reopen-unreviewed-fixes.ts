import type { Transaction } from "@/lib/db/client";
import { lockSpace, refreshVerdict } from "@/lib/db/pass-facts";
import { updatePast } from "@/lib/db/store/carried-findings";
import { unreviewedFixes } from "@/lib/db/unreviewed-fixes";
import { recordEvent } from "@/lib/services/events";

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
  const fixes = await unreviewedFixes(tx, { spaceId: space.id });
  const { activePassId: passId } = await tx.space.findUniqueOrThrow({ where: { id: space.id } });
  if (!passId || fixes.length === 0) return;
  for (const { findingId } of fixes) {
    await tx.filing.update({ where: { id: findingId }, data: { state: "open" } });
    await updatePast(tx, passId, findingId, { check: null });
    await recordEvent(tx, { workspaceId, actorId: null }, "finding.fix_outdated", findingId, { passId });
  }
  await refreshVerdict(tx, passId);
}
