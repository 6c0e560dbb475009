import { AppError } from "@/lib/app-error";
import type { Transaction } from "@/lib/db/client";
import type { Conversation, Panel } from "@/lib/db/generated/client";
import { UNDER_WAY } from "@/lib/review/run-status";
import type { Caller } from "@/lib/services/use-case";

/** Locked until the transaction ends. */
export async function lockPanelIfThere(tx: Transaction, workspaceId: string, id: string): Promise<Panel | null> {
  await tx.$executeRaw`SELECT FROM "Panel" WHERE id = ${id} FOR NO KEY UPDATE`;
  return tx.panel.findFirst({ where: { id, run: { workspaceId } } });
}

export async function lockPanel(tx: Transaction, { workspaceId }: Caller, id: string): Promise<Panel> {
  const panel = await lockPanelIfThere(tx, workspaceId, id);
  if (!panel) throw noSuchPanel();
  return panel;
}

export function noSuchPanel(): AppError {
  return new AppError("not_found", "There is no such panel in this workspace.");
}

export function noSuchConversation(): AppError {
  return new AppError("not_found", "There is no such conversation in this workspace.");
}

/** A conversation takes one turn at a time, so that each fork and reply sees all that came before it. */
export async function lockIdleConversation(
  tx: Transaction,
  { workspaceId }: Caller,
  id: string,
): Promise<Conversation> {
  const [conversation] = await tx.conversation.updateManyAndReturn({
    where: { id, workspaceId },
    data: { updatedAt: new Date() },
  });
  if (!conversation) throw noSuchConversation();
  if ((await tx.panel.count({ where: { conversationId: id, run: { status: { in: UNDER_WAY } } } })) > 0) {
    throw new AppError("conflict", "The last turn is still being answered. Wait for it, or cancel it.");
  }
  return conversation;
}
