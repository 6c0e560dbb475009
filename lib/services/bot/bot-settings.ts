import { z } from "zod";
import { AppError } from "@/lib/app-error";
import { encryptSecret } from "@/lib/config/cipher";
import { db, type Transaction } from "@/lib/db/client";
import type { Bot } from "@/lib/db/generated/client";
import { describeAccount } from "@/lib/github/test-connection";
import { gitHubConfigFor } from "@/lib/services/connections/github-for";
import { recordEvent } from "@/lib/services/events";
import { defineCommand, type Caller } from "@/lib/services/use-case";

type BotChange = Partial<Omit<Bot, "workspaceId">>;

export async function changeBot(tx: Transaction, { workspaceId }: Caller, change: BotChange): Promise<void> {
  await tx.bot.upsert({ where: { workspaceId }, create: { ...change, workspaceId }, update: change });
}

export const switchBot = defineCommand({
  permission: "admin",
  setup: "connections",
  input: z.object({ part: z.enum(["bot", "checkRun"]), on: z.boolean() }),
  async run(caller, { part, on }): Promise<null> {
    const { workspaceId } = caller;
    const field = part === "bot" ? "onSince" : "checksSince";
    const speaker = on ? await speakerFor(workspaceId, part) : {};
    await db().$transaction(async (tx) => {
      const before = await tx.bot.findUnique({ where: { workspaceId } });
      await changeBot(tx, caller, { ...speaker, [field]: on ? (before?.[field] ?? new Date()) : null });
      await tx.repository.updateMany({ where: { workspaceId }, data: { nextPollAt: new Date(), pollError: null } });
      await recordEvent(tx, caller, "bot.switched", workspaceId, { part, on });
    });
    return null;
  },
});

async function speakerFor(workspaceId: string, part: "bot" | "checkRun"): Promise<BotChange> {
  const account = await describeAccount(await gitHubConfigFor(workspaceId));
  if (!account)
    throw new AppError("not_configured", "The bot needs a GitHub App or a token. Create or connect one first.");
  const { identity, app } = account;
  if (part === "checkRun" && app?.permissions.checks !== "write") {
    throw new AppError(
      "not_configured",
      app
        ? 'The App lacks "Checks: write". Add it under its Permissions & events, and accept the change on its installation.'
        : "Only a GitHub App can report a check run. Create or connect one first.",
    );
  }
  return { login: identity.login, appOwner: app?.owner ?? null, appUrl: app?.htmlUrl ?? null };
}

export const setWebhookSecret = defineCommand({
  permission: "admin",
  setup: "connections",
  input: z.object({
    /** Null stops taking webhooks. */
    secret: z
      .string()
      .trim()
      .min(16, "Use a secret of at least 16 characters, such as the output of `openssl rand -hex 32`.")
      .max(1_000, "That is too long for a webhook secret.")
      .nullable(),
  }),
  async run(caller, { secret }): Promise<null> {
    await db().$transaction(async (tx) => {
      await changeBot(tx, caller, { webhookSecretCipher: secret && encryptSecret(secret), deliveredAt: null });
      await recordEvent(tx, caller, secret ? "webhook.secret_saved" : "webhook.secret_removed", caller.workspaceId);
    });
    return null;
  },
});

/** Moves the next poll up to now, except where GitHub is refusing requests. */
export const pollNow = defineCommand({
  permission: "review",
  input: z.object({}),
  async run({ workspaceId }): Promise<null> {
    await db().repository.updateMany({ where: { workspaceId, pollError: null }, data: { nextPollAt: new Date() } });
    return null;
  },
});
