import { AppError } from "@/lib/app-error";
import type { Transaction } from "@/lib/db/client";
import type { Prisma } from "@/lib/db/generated/client";
import type { Caller } from "@/lib/services/use-case";

const include = {
  run: {
    include: { pass: { select: { id: true, headSha: true, baseRef: true, activeIn: { select: { id: true } } } } },
  },
} satisfies Prisma.PipelineRunInclude;

export function noSuchRun(): AppError {
  return new AppError("not_found", "There is no such pipeline run in this workspace.");
}

export async function findRun(
  tx: Transaction,
  { workspaceId }: Caller,
  runId: string,
): Promise<Prisma.PipelineRunGetPayload<{ include: typeof include }>> {
  const row = await tx.pipelineRun.findFirst({ where: { runId, workspaceId }, include });
  if (!row) throw noSuchRun();
  return row;
}
