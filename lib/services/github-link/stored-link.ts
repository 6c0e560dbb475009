import { decryptSecret, encryptSecret } from "@/lib/config/cipher";
import { announce } from "@/lib/db/announce";
import { db, type Transaction } from "@/lib/db/client";
import type { GitHubLink } from "@/lib/db/generated/client";
import { GitHubError } from "@/lib/github/github-error";
import { refreshUserToken, type UserToken } from "@/lib/github/oauth";
import { accountIdOf } from "@/lib/github/person";
import type { PersonalToken } from "@/lib/github/personal-token";
import { readAppClient } from "@/lib/services/connections/github-app-client";
import { recordEvent } from "@/lib/services/events";

/** The person has no authorization that works. A `GitHubError`, so that a sender knows that nothing was stored. */
export class LinkNeededError extends GitHubError {
  constructor(link: Pick<GitHubLink, "login"> | null) {
    super(
      "auth",
      link
        ? `Your GitHub authorization as ${link.login} has expired or was revoked. Link GitHub again.`
        : "Link your GitHub account to post as yourself.",
    );
  }
}

const RENEW_EARLY_MS = 5 * 60_000;

type Secrets = Pick<GitHubLink, "tokenCipher" | "refreshCipher" | "expiresAt">;

export function secretsOf(granted: UserToken | null): Secrets {
  return {
    tokenCipher: granted && encryptSecret(granted.token),
    refreshCipher: granted?.refreshToken ? encryptSecret(granted.refreshToken) : null,
    expiresAt: granted?.expiresAt ?? null,
  };
}

async function expire(tx: Transaction, { workspaceId, userId, login }: GitHubLink): Promise<void> {
  await tx.gitHubLink.updateMany({ where: { workspaceId, userId }, data: secretsOf(null) });
  await recordEvent(tx, { workspaceId, actorId: null }, "login.expired", userId, { login });
  await announce(tx, workspaceId);
}

/** The user with this id on GitHub took back what they had given the workspace's App. A token of their own is not touched. */
export async function noteRevocation(workspaceId: string, gitHubId: number): Promise<void> {
  const client = await readAppClient(workspaceId);
  if (!client) return;
  const accountId = accountIdOf(client.apiUrl, gitHubId);
  await db().$transaction(async (tx) => {
    const link = await tx.gitHubLink.findFirst({ where: { workspaceId, accountId, clientId: client.clientId } });
    if (link?.tokenCipher) await expire(tx, link);
  });
}

/** Reads the row at each use, so that unlinking takes effect at once. It never gives the token of another account or host. */
export function tokenOf(link: GitHubLink): PersonalToken {
  const { workspaceId, userId, apiUrl, accountId } = link;
  const where = { workspaceId, userId, apiUrl, accountId };

  /** A refresh ends both old tokens, so processes take turns on the row, and the new pair is saved before any uses it. */
  async function replace(spent: string): Promise<string> {
    const client = await readAppClient(workspaceId);
    const token = await db().$transaction(async (tx) => {
      await tx.$executeRaw`SELECT FROM "GitHubLink" WHERE "workspaceId" = ${workspaceId} AND "userId" = ${userId} FOR UPDATE`;
      const row = await tx.gitHubLink.findFirst({ where });
      if (!row?.tokenCipher) return null;
      const stored = decryptSecret(row.tokenCipher);
      if (stored !== spent) return stored;

      const granted =
        row.refreshCipher && client?.clientId === row.clientId && client.apiUrl === apiUrl
          ? await refreshUserToken(client, decryptSecret(row.refreshCipher))
          : null;
      if (granted) await tx.gitHubLink.updateMany({ where, data: secretsOf(granted) });
      else await expire(tx, row);
      return granted?.token ?? null;
    });
    if (token === null) throw new LinkNeededError(link);
    return token;
  }

  return {
    replace,
    async current() {
      const row = await db().gitHubLink.findFirst({ where });
      if (!row?.tokenCipher) throw new LinkNeededError(row);
      const token = decryptSecret(row.tokenCipher);
      return row.expiresAt && row.expiresAt.getTime() - Date.now() < RENEW_EARLY_MS ? replace(token) : token;
    },
  };
}
