import type { Transaction } from "@/lib/db/client";

export interface Person {
  id: string;
  name: string;
}

/** The id of the `Actor` for a person in one workspace. It is created on first use, and renamed when the person is. */
export async function personActorId(tx: Transaction, { id, name }: Person, workspaceId: string): Promise<string> {
  const identity = { workspaceId, kind: "person", key: id } as const;
  const where = { workspaceId_kind_key: identity };
  const known = await tx.actor.findUnique({ where });
  if (known?.name === name) return known.id;
  return (await tx.actor.upsert({ where, create: { ...identity, name }, update: { name } })).id;
}
