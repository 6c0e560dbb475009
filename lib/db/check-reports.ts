import { checkReportSchema, type CheckReport } from "@/lib/review/axes/check-report";
import type { Transaction } from "./client";
import { storable } from "./storable";

export async function loadCheckReports(tx: Transaction, passId: string): Promise<CheckReport[]> {
  const rows = await tx.checkResult.findMany({ where: { passId }, orderBy: { axis: "asc" } });
  return rows.map(({ report }) => checkReportSchema.parse(report));
}

export async function saveCheckReport(tx: Transaction, passId: string, checked: CheckReport): Promise<void> {
  const [axis, report] = [checked.axis, storable(checked)];
  await tx.checkResult.upsert({
    where: { passId_axis: { passId, axis } },
    create: { passId, axis, report },
    update: { report },
  });
}
