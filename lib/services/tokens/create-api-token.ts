import { z } from "zod";
import { AppError } from "@/lib/app-error";
import { db } from "@/lib/db/client";
import { recordEvent } from "@/lib/services/events";
import { can, SCOPES } from "@/lib/services/permissions";
import { defineCommand } from "@/lib/services/use-case";
import { issueToken, MAX_TOKEN_NAME } from "./token-store";

const MAX_TOKENS = 50;

/** The only time that the secret is seen: just its hash is stored. Every token has `read`. */
export const createApiToken = defineCommand({
  permission: "read",
  input: z.object({
    name: z
      .string()
      .trim()
      .min(1, "Give the token a name.")
      .max(MAX_TOKEN_NAME, `A token's name has at most ${MAX_TOKEN_NAME} characters.`)
      .regex(/^.*$/, "A token's name is one line."),
    scopes: z.array(z.enum(SCOPES)),
  }),
  async run(caller, { name, scopes: asked }): Promise<{ id: string; secret: string }> {
    const { workspaceId, userId, role } = caller;
    const scopes = SCOPES.filter((scope) => scope === "read" || asked.includes(scope));
    const beyond = scopes.find((scope) => !can(role, scope));
    if (beyond) throw new AppError("forbidden", `Your role (${role}) cannot give a token the "${beyond}" scope.`);

    const member = await db().member.findUniqueOrThrow({
      where: { workspaceId_userId: { workspaceId, userId } },
      include: { apiTokens: { select: { name: true } } },
    });
    if (member.apiTokens.some((token) => token.name.toLowerCase() === name.toLowerCase())) {
      throw new AppError("conflict", `You have a token named "${name}" already. Revoke it, or choose another name.`);
    }
    if (member.apiTokens.length >= MAX_TOKENS) {
      throw new AppError("conflict", `You have ${MAX_TOKENS} tokens in this workspace. Revoke one first.`);
    }
    const token = await issueToken(member.id, name, scopes);
    await recordEvent(db(), caller, "token.created", token.id, { name, scopes });
    return token;
  },
});
