import { z } from "zod";
import { fixCheckSchema, type FixCheck } from "@/lib/review/rereview/fix-check";
import type { Transaction } from "./client";
import type { Prisma } from "./generated/client";

interface UnreviewedFix {
  findingId: string;
  check: FixCheck;
}

const verifiedSchema = z.object({ check: fixCheckSchema });

/** The findings that Verify fix resolved at a commit which no pass has reviewed. Such a fix holds for that commit only. */
export async function unreviewedFixes(tx: Transaction, among: Prisma.FilingWhereInput): Promise<UnreviewedFix[]> {
  const resolved = await tx.filing.findMany({
    where: { ...among, state: "resolved" },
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
