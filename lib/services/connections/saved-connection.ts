import type { z } from "zod";
import { decryptSecret, encryptSecret } from "@/lib/config/cipher";
import { db, type Transaction } from "@/lib/db/client";
import type { Connection, ConnectionKind, Prisma } from "@/lib/db/generated/client";
import { recordEvent } from "@/lib/services/events";
import type { Caller } from "@/lib/services/use-case";

/** The name of the connection that is used unless another is asked for. */
export const DEFAULT_NAME = "default";

export interface SavedConnection<Settings> {
  settings: Settings;
  hasSecret: boolean;
  /** Decrypts only when asked, so that a lost key does not keep a person from replacing the connection. */
  secret(): string | null;
}

export async function readConnection<Settings>(
  workspaceId: string,
  kind: ConnectionKind,
  schema: z.ZodType<Settings>,
  name: string = DEFAULT_NAME,
): Promise<SavedConnection<Settings> | null> {
  const row = await db().connection.findUnique({ where: { workspaceId_kind_name: { workspaceId, kind, name } } });
  return row && parseConnection(row, schema);
}

export function parseConnection<Settings>(
  { config, secretCipher }: Connection,
  schema: z.ZodType<Settings>,
): SavedConnection<Settings> {
  return {
    settings: schema.parse(config),
    hasSecret: secretCipher !== null,
    secret: () => secretCipher && decryptSecret(secretCipher),
  };
}

export async function writeConnection(
  tx: Transaction,
  caller: Caller,
  kind: ConnectionKind,
  settings: Prisma.InputJsonObject,
  secret: string | null,
  name: string = DEFAULT_NAME,
): Promise<void> {
  const key = { workspaceId: caller.workspaceId, kind, name };
  const data = { config: settings, secretCipher: secret ? encryptSecret(secret) : null };
  const { id } = await tx.connection.upsert({
    where: { workspaceId_kind_name: key },
    create: { ...key, ...data },
    update: data,
  });
  await recordEvent(tx, caller, "connection.saved", id, { kind, name, settings });
  await syncSoon(tx, caller, kind);
}

export async function deleteConnection(
  tx: Transaction,
  caller: Caller,
  kind: ConnectionKind,
  name: string,
): Promise<void> {
  const where = { workspaceId: caller.workspaceId, kind, name };
  const row = await tx.connection.findFirst({ where });
  const { count } = await tx.connection.deleteMany({ where });
  if (row && count > 0) await recordEvent(tx, caller, "connection.removed", row.id, { kind, name });
  await syncSoon(tx, caller, kind);
}

/** Other credentials may end a sync error, or a wait for the rate limit. */
async function syncSoon(tx: Transaction, { workspaceId }: Caller, kind: ConnectionKind): Promise<void> {
  const data = { nextSyncAt: new Date(), nextPollAt: new Date() };
  if (kind === "github") await tx.repository.updateMany({ where: { workspaceId }, data });
}
