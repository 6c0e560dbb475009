import { AppError } from "@/lib/app-error";
import type { Transaction } from "@/lib/db/client";
import type { Prisma } from "@/lib/db/generated/client";
import { lockSpace } from "@/lib/db/pass-facts";
import { passStatusOf, type PassStatus } from "@/lib/review/pass";
import type { Caller } from "@/lib/services/use-case";

const include = { run: true, space: { include: { pullRequest: true } } } satisfies Prisma.PassInclude;
export type LockedPass = Prisma.PassGetPayload<{ include: typeof include }> & { status: PassStatus };

/** A pass of the caller's workspace, read after its space was locked. */
export async function lockPass(tx: Transaction, { workspaceId }: Caller, passId: string): Promise<LockedPass> {
  const found = await tx.pass.findFirst({ where: { id: passId, run: { workspaceId } }, select: { spaceId: true } });
  if (!found) throw noSuchPass();
  await lockSpace(tx, found.spaceId);
  const pass = await loadLockedPass(tx, { id: passId });
  if (!pass) throw noSuchPass();
  return pass;
}

/** For whoever holds the lock already. */
export async function loadLockedPass(tx: Transaction, where: Prisma.PassWhereUniqueInput): Promise<LockedPass | null> {
  const pass = await tx.pass.findUnique({ where, include });
  return pass && { ...pass, status: passStatusOf(pass, pass.run.status) };
}

function noSuchPass(): AppError {
  return new AppError("not_found", "There is no such review in this workspace.");
}
