import { AppError } from "@/lib/app-error";
import type { Transaction } from "@/lib/db/client";
import type { Prisma } from "@/lib/db/generated/client";
import { fixReportSchema, fixSchema, type Fix } from "@/lib/review/fix";

export const fixChangeSchema = fixSchema.pick({ edits: true, patch: true });

const include = { run: true, pullRequest: { include: { repository: true } } } satisfies Prisma.FixInclude;
export type StoredFix = Prisma.FixGetPayload<{ include: typeof include; omit: { change: true } }>;

export async function findFix(
  tx: Transaction,
  workspaceId: string,
  which: { id: string } | { runId: string },
): Promise<StoredFix> {
  const fix = await tx.fix.findFirst({ where: { ...which, run: { workspaceId } }, include, omit: { change: true } });
  if (!fix) throw new AppError("not_found", "There is no such fix in this workspace.");
  return fix;
}

/** With its exact edits and patch. Throws where it has none. */
export async function loadWrittenFix(tx: Transaction, id: string): Promise<Fix> {
  const { report, change } = await tx.fix.findUniqueOrThrow({ where: { id }, select: { report: true, change: true } });
  if (!report) throw new AppError("conflict", "This fix has no patch: it is still running, or was stopped.");
  if (!change)
    throw new AppError(
      "not_found",
      "The patch was removed, being older than CONTROL_CENTER_RETENTION_DAYS allows. Ask for a new fix.",
    );
  return { ...fixReportSchema.parse(report), ...fixChangeSchema.parse(change) };
}
