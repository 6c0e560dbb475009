import type { Transaction } from "@/lib/db/client";
import { storable } from "@/lib/db/storable";
import type { RunSettings } from "@/lib/review/run-settings";

/**
 * A run with no steps, for a question, a panel, a replay or an arena. It holds their traces, and counts towards the daily
 * budget. Opening the same id again does nothing.
 */
export async function openSideRun(
  tx: Transaction,
  id: string,
  workspaceId: string,
  settings: RunSettings,
): Promise<void> {
  await tx.run.createMany({
    data: storable({ id, workspaceId, graph: { nodes: [] }, settings }),
    skipDuplicates: true,
  });
}
