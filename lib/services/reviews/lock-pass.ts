import { AppError } from "@/lib/app-error";
import type { Transaction } from "@/lib/db/client";
import type { Prisma } from "@/lib/db/generated/client";
import { lockSpace } from "@/lib/db/pass-facts";
import type { Caller } from "@/lib/services/use-case";

const include = { run: true, space: { include: { pullRequest: true } } } satisfies Prisma.PassInclude;
export type LockedPass = Prisma.PassGetPayload<{ include: typeof include }>;

/** A pass of the caller's workspace, read after its space was locked. */
export async function lockPass(tx: Transaction, { workspaceId }: Caller, passId: string): Promise<LockedPass> {
  const found = await tx.pass.findFirst({ where: { id: passId, run: { workspaceId } }, select: { spaceId: true } });
  if (!found) throw new AppError("not_found", "There is no such review in this workspace.");
  await lockSpace(tx, found.spaceId);
  return tx.pass.findUniqueOrThrow({ where: { id: passId }, include });
}
