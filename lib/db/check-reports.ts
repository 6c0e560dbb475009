import { checkReportSchema, type CheckReport } from "@/lib/review/axes/check-report";
import type { Transaction } from "./client";
import { Prisma } from "./generated/client";
import { storable } from "./storable";

export async function loadCheckReports(tx: Transaction, passId: string): Promise<CheckReport[]> {
  const rows = await tx.checkResult.findMany({ where: { passId }, orderBy: { axis: "asc" } });
  return rows.map(({ report }) => checkReportSchema.parse(report));
}

export async function saveCheckReport(
  tx: Transaction,
  passId: string,
  report: CheckReport,
  condition: Prisma.Sql = Prisma.sql`true`,
): Promise<void> {
  await tx.$executeRaw`
    INSERT INTO "CheckResult" ("passId", axis, report)
    SELECT ${passId}, ${report.axis}, ${JSON.stringify(storable(report))}::jsonb WHERE ${condition}
    ON CONFLICT ("passId", axis) DO UPDATE SET report = excluded.report`;
}
