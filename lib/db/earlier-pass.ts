import type { EarlierPass } from "@/lib/ports/ports";
import type { Transaction } from "./client";
import { Prisma } from "./generated/client";
import { loadAssessment, loadFilings } from "./pass-facts";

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
    select: { id: true, number: true, headSha: true, walkthrough: true },
  });
  const assessment = pass && (await loadAssessment(tx, pass.id));
  return assessment && { ...pass, coverage: assessment.coverage, filings: await loadFilings(tx, { passId: pass.id }) };
}
