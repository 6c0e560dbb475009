import type { EarlierPass } from "@/lib/ports/ports";
import { passPlanSchema } from "@/lib/review/plan";
import { uncheckedFiles } from "@/lib/review/rereview/identity";
import type { Transaction } from "./client";
import { loadFilings } from "./filings";
import { Prisma } from "./generated/client";
import { loadAssessment } from "./pass-facts";

/**
 * The latest pass that got as far as a plan, whatever became of it: what it found and read counts.
 *
 * @param before a pass's number; without it, the pass that the next review would build on
 */
export async function loadEarlierPass(
  tx: Transaction,
  spaceId: string,
  before?: number,
): Promise<(Omit<EarlierPass, "checkout"> & { id: string }) | null> {
  const pass = await tx.pass.findFirst({
    where: { spaceId, number: { lt: before }, plan: { not: Prisma.DbNull } },
    orderBy: { number: "desc" },
    select: { id: true, number: true, headSha: true, walkthrough: true, plan: true },
  });
  const assessment = pass && (await loadAssessment(tx, pass.id));
  if (!pass || !assessment) return null;
  const { plan, ...identity } = pass;
  const { cohorts, since } = passPlanSchema.parse(plan);
  return {
    ...identity,
    cohorts,
    unchecked: uncheckedFiles(assessment.findings, pass.headSha, since),
    coverage: assessment.coverage,
    filings: await loadFilings(tx, { passId: pass.id }),
  };
}
