import type { Transaction } from "@/lib/db/client";
import { storable } from "@/lib/db/storable";
import type { Proof } from "@/lib/review/replay/proof";
import type { ReplayResult } from "@/lib/review/replay/result";
import { redact } from "@/lib/secrets/redact";

export async function redactResult({ summary, reason, ...rest }: ReplayResult): Promise<ReplayResult> {
  return { ...rest, summary: await redact(summary), reason: reason && (await redact(reason)) };
}

/** Gives why its run counts as failed, if it does. A proof whose test would not fail is `blocked` too, but did its work. */
export async function storeResult(
  tx: Transaction,
  id: string,
  stated: ReplayResult,
  proof?: Proof,
): Promise<string | null> {
  const result = storable(await redactResult(stated));
  await tx.replay.updateMany({ where: { id }, data: { result } });
  return result.status === "blocked" && proof?.label !== "not_reproduced" ? (result.reason ?? result.summary) : null;
}
