import { AppError } from "@/lib/app-error";
import { db, type Transaction } from "@/lib/db/client";
import { lockSpace, refreshVerdict } from "@/lib/db/pass-facts";
import type { Author, Ledger } from "@/lib/review/finding";
import { levelSchema, type Level } from "@/lib/review/levels";
import { findPass } from "./find-pass";
import type { Caller } from "@/lib/services/use-case";

export interface OpenReview {
  tx: Transaction;
  passId: string;
  spaceId: string;
  level: Level;
  actor: Author;
}

/**
 * Runs `change` on the latest review of a pull request with its space locked, then stores the verdict that follows.
 *
 * @param ledgerAfter for a change that ends with the ledger in hand, which then is not loaded again
 */
export async function changeReview<Result>(
  caller: Caller,
  passId: string,
  change: (review: OpenReview) => Promise<Result>,
  ledgerAfter?: (result: Result) => Ledger,
): Promise<Result> {
  const { spaceId, level } = await findPass(caller, passId);
  return db().$transaction(async (tx) => {
    await lockSpace(tx, spaceId);
    if ((await tx.space.count({ where: { id: spaceId, activePassId: passId } })) === 0) {
      throw new AppError("conflict", "A newer review has replaced this one. Make the change in that one.");
    }
    const actor: Author = { id: caller.actorId, kind: "person", name: caller.name };
    const result = await change({ tx, passId, spaceId, level: levelSchema.parse(level), actor });
    await refreshVerdict(tx, passId, ledgerAfter?.(result));
    return result;
  });
}
