import { apiKey, defaultKeyHasher } from "@better-auth/api-key";
import { prismaAdapter } from "better-auth/adapters/prisma";
import { betterAuth } from "better-auth/minimal";
import { z } from "zod";
import { AppError } from "@/lib/app-error";
import { publicUrl } from "@/lib/config/addresses";
import { installationSecret } from "@/lib/config/secret";
import { db } from "@/lib/db/client";
import { SCOPES } from "@/lib/services/permissions";
import type { Scope } from "@/lib/services/use-case";

export const MAX_TOKEN_NAME = 40;
const PREFIX = "cct_";
const permissionsSchema = z.object({ workspace: z.array(z.enum(SCOPES)) });

/** A separate better-auth instance from the one that signs people in, so that a token can never become a session. */
// eslint-disable-next-line @typescript-eslint/explicit-function-return-type -- better-auth derives its API from the options
function createKeeper() {
  return betterAuth({
    baseURL: publicUrl(),
    secret: installationSecret(),
    database: prismaAdapter(db(), { provider: "postgresql" }),
    telemetry: { enabled: false },
    // It would log a stack for every wrong token.
    logger: { disabled: true },
    plugins: [
      apiKey({
        defaultPrefix: PREFIX,
        maximumNameLength: MAX_TOKEN_NAME,
        startingCharactersConfig: { charactersLength: PREFIX.length + 4 },
        // Off: its counter resets only after a pause, which would lock out a slow but steady client.
        rateLimit: { enabled: false },
        schema: { apikey: { modelName: "apiToken", fields: { referenceId: "memberId" } } },
      }),
    ],
  });
}

let instance: ReturnType<typeof createKeeper> | undefined;
const keeper = (): ReturnType<typeof createKeeper> => (instance ??= createKeeper());

/** A token belongs to a membership, which confines it to one workspace and ends it when the person leaves. */
export async function issueToken(
  memberId: string,
  name: string,
  scopes: Scope[],
): Promise<{ id: string; secret: string }> {
  const body = { userId: memberId, name, permissions: { workspace: scopes } };
  const { id, key } = await keeper().api.createApiKey({ body });
  return { id, secret: key };
}

/** Returns the token's id and marks it as used. Null when the token is revoked or unknown. */
export async function verifyToken(secret: string): Promise<string | null> {
  if (!secret.startsWith(PREFIX)) return null;
  const { key } = await keeper().api.verifyApiKey({ body: { key: secret } });
  if (key) return key.id;
  // better-auth gives the same answer when the database fails, and a client that hears "revoked" stops trying.
  const where = { key: await defaultKeyHasher(secret) };
  if (
    (await db()
      .apiToken.count({ where })
      .catch(() => null)) === 0
  )
    return null;
  throw new AppError("upstream", "The token could not be checked, because the database failed. Try again.");
}

export function scopesOf({ permissions }: { permissions: string }): Scope[] {
  return permissionsSchema.parse(JSON.parse(permissions)).workspace;
}
