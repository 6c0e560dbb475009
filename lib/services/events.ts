import type { Transaction } from "@/lib/db/client";
import type { Prisma } from "@/lib/db/generated/client";
import { storable } from "@/lib/db/storable";
import type { EventType } from "./audit/describe-event";

/**
 * Adds to the audit trail, in the transaction of the change itself. `type` reads `subject.verb`, and gets its words in
 * `audit/describe-event.ts`. `data` holds no secret. Without an actor, it is Control Center's own doing.
 */
export async function recordEvent(
  tx: Transaction,
  { workspaceId, actorId, token }: { workspaceId: string; actorId: string | null; token?: { name: string } },
  type: EventType,
  subjectId: string,
  data: Prisma.InputJsonObject = {},
): Promise<void> {
  await tx.event.create({
    data: { workspaceId, actorId, type, subjectId, data: storable({ ...data, token: token?.name }) },
  });
}
