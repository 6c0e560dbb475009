import { decryptSecret, encryptSecret } from "@/lib/config/cipher";
import { db, type Transaction } from "@/lib/db/client";
import type { Prisma } from "@/lib/db/generated/client";
import type { OAuthClient } from "@/lib/github/oauth";
import { gitHubSettingsSchema, type GitHubSettings } from "./github-for";

function gitHubConnectionOf(workspaceId: string): Prisma.ConnectionWhereInput {
  return { workspaceId, kind: "github" };
}

/** Null unless the connection is an App that was created from Settings. */
export async function readAppClient(workspaceId: string): Promise<OAuthClient | null> {
  const row = await db().connection.findFirst({ where: gitHubConnectionOf(workspaceId) });
  if (!row?.clientId || !row.clientSecretCipher) return null;
  const { config, clientId, clientSecretCipher } = row;
  return {
    apiUrl: gitHubSettingsSchema.parse(config).apiUrl,
    clientId,
    secret: () => decryptSecret(clientSecretCipher),
  };
}

/** Call it after the App's connection is written. */
export async function saveAppClient(
  tx: Transaction,
  workspaceId: string,
  { clientId, clientSecret }: { clientId: string; clientSecret: string },
): Promise<void> {
  const data = { clientId, clientSecretCipher: encryptSecret(clientSecret) };
  await tx.connection.updateMany({ where: gitHubConnectionOf(workspaceId), data });
}

/** Call it before the connection changes to `next`. The client outlasts a new private key, but not another App or host. */
export async function dropOtherAppClient(tx: Transaction, workspaceId: string, next: GitHubSettings): Promise<void> {
  await tx.connection.updateMany({
    where: { ...gitHubConnectionOf(workspaceId), NOT: { config: { equals: next } } },
    data: { clientId: null, clientSecretCipher: null },
  });
}
