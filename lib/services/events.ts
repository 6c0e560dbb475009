import type { Transaction } from "@/lib/db/client";
import type { Prisma } from "@/lib/db/generated/client";
import { storable } from "@/lib/db/storable";
import type { Caller } from "./use-case";

/** Adds to the audit trail, in the transaction of the change itself. `type` reads `subject.verb`; `data` holds no secret. */
export async function recordEvent(
  tx: Transaction,
  { workspaceId, actorId }: Caller,
  type: string,
  subjectId: string,
  data: Prisma.InputJsonObject = {},
): Promise<void> {
  await tx.event.create({ data: { workspaceId, actorId, type, subjectId, data: storable(data) } });
}
