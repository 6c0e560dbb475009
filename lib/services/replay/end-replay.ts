import type { Transaction } from "@/lib/db/client";
import { storable } from "@/lib/db/storable";
import type { ReplayResult } from "@/lib/review/replay/result";
import { redact } from "@/lib/secrets/redact";

export async function redactResult({ summary, reason, ...rest }: ReplayResult): Promise<ReplayResult> {
  return { ...rest, summary: await redact(summary), reason: reason && (await redact(reason)) };
}

/** False when it had ended before. */
export async function endReplay(tx: Transaction, id: string, stated: ReplayResult): Promise<boolean> {
  const result = storable(await redactResult(stated));
  const { count } = await tx.replay.updateMany({ where: { id, endedAt: null }, data: { result, endedAt: new Date() } });
  return count > 0;
}
