import type { Transaction } from "./client";

/** The one actor of that name in the workspace, made on first use. */
export async function actorIdOf(
  tx: Transaction,
  workspaceId: string,
  kind: "agent" | "tool",
  name: string,
): Promise<string> {
  const identity = { workspaceId, kind, key: name };
  const where = { workspaceId_kind_key: identity };
  const known = await tx.actor.findUnique({ where, select: { id: true } });
  if (known) return known.id;
  await tx.actor.createMany({ data: { ...identity, name }, skipDuplicates: true });
  return (await tx.actor.findUniqueOrThrow({ where, select: { id: true } })).id;
}
