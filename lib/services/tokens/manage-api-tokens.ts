import { z } from "zod";
import { AppError } from "@/lib/app-error";
import { db } from "@/lib/db/client";
import type { Prisma } from "@/lib/db/generated/client";
import { recordEvent } from "@/lib/services/events";
import { can } from "@/lib/services/permissions";
import { defineCommand, defineQuery, type Caller, type Scope } from "@/lib/services/use-case";
import { scopesOf } from "./token-store";

export interface TokenSummary {
  id: string;
  name: string;
  /** The first characters of the secret. */
  start: string;
  scopes: Scope[];
  /** Null for the caller's own. */
  owner: string | null;
  createdAt: string;
  lastUsedAt: string | null;
}

/** The tokens that the caller may manage: their own, or everyone's for an admin. */
function managedBy({ workspaceId, userId, role }: Caller): Prisma.ApiTokenWhereInput {
  return { member: can(role, "admin") ? { workspaceId } : { workspaceId, userId } };
}

export const listApiTokens = defineQuery({
  permission: "read",
  input: z.object({}),
  async run(caller): Promise<TokenSummary[]> {
    const tokens = await db().apiToken.findMany({
      where: managedBy(caller),
      include: { member: { select: { user: true } } },
      orderBy: { createdAt: "desc" },
    });
    return tokens.map(({ id, name, start, member: { user }, ...token }) => ({
      id,
      name,
      start,
      scopes: scopesOf(token),
      owner: user.id === caller.userId ? null : user.name,
      createdAt: token.createdAt.toISOString(),
      lastUsedAt: token.lastRequest?.toISOString() ?? null,
    }));
  },
});

export const revokeApiToken = defineCommand({
  permission: "read",
  input: z.object({ tokenId: z.string() }),
  run: (caller, { tokenId }): Promise<void> =>
    db().$transaction(async (tx) => {
      const token = await tx.apiToken.findFirst({ where: { id: tokenId, ...managedBy(caller) } });
      if (!token) throw new AppError("not_found", "There is no such token. It may have been revoked already.");
      await tx.apiToken.deleteMany({ where: { id: tokenId } });
      await recordEvent(tx, caller, "token.revoked", tokenId, { name: token.name });
    }),
});
