import { AppError } from "@/lib/app-error";
import type { Transaction } from "@/lib/db/client";
import { loadAssessment } from "@/lib/db/pass-facts";
import { findingWith, type Finding } from "@/lib/review/finding";

export async function findingIn(tx: Transaction, passId: string, findingId: string): Promise<Finding> {
  const finding = findingWith((await loadAssessment(tx, passId))?.findings ?? [], findingId);
  if (!finding) throw new AppError("not_found", "There is no such finding in this review.");
  return finding;
}
