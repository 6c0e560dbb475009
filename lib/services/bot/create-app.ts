import { createHash, randomBytes } from "node:crypto";
import { z } from "zod";
import { AppError } from "@/lib/app-error";
import { publicUrl } from "@/lib/config/addresses";
import { encryptSecret } from "@/lib/config/cipher";
import { db } from "@/lib/db/client";
import { appManifest, convertManifest, isPublicAddress, newAppUrl } from "@/lib/github/app-manifest";
import { normalizeApiUrl } from "@/lib/github/github-url";
import { normalizePrivateKey } from "@/lib/github/private-key";
import { saveAppClient } from "@/lib/services/connections/github-app-client";
import { writeConnection } from "@/lib/services/connections/saved-connection";
import { recordEvent } from "@/lib/services/events";
import { isOwner } from "@/lib/services/members/github-sign-in-settings";
import { saveFirstSignInClient, signInCallbackUrl } from "@/lib/services/members/sign-in-client";
import { defineCommand, type Caller } from "@/lib/services/use-case";
import { changeBot } from "./bot-settings";

/** As long as GitHub allows for the whole flow. */
const STATE_LIFETIME_MS = 3_600_000;

export function webhookUrlOf(workspaceId: string): string {
  return `${publicUrl()}/api/github/webhook/${workspaceId}`;
}

/** A state is found only by the admin who asked for it, in the same workspace. */
function identifierOf({ workspaceId, userId }: Caller, state: string): string {
  return `github-app:${createHash("sha256").update(`${workspaceId} ${userId} ${state}`).digest("hex")}`;
}

/** Gives the form that the browser is to post to GitHub. Nothing changes here until it comes back. */
export const beginGitHubApp = defineCommand({
  permission: "admin",
  setup: "connections",
  input: z.object({
    /** Empty for github.com. */
    address: z.string().max(2_000, "That address is too long.").default(""),
    /** Empty for a personal account. */
    organization: z
      .string()
      .trim()
      .regex(
        /^(@?[a-z\d][\w-]{0,38})?$/i,
        "That is not an organization's name. Enter the name in its address on GitHub.",
      )
      .default(""),
    isPublic: z.boolean().default(false),
    checkRun: z.boolean().default(false),
    resolveThreads: z.boolean().default(false),
    /** The browser's, since its session may not hold under another name for this server. */
    origin: z.url({ protocol: /^https?$/ }),
  }),
  async run(caller, { address, organization, origin, ...wishes }): Promise<{ action: string; manifest: string }> {
    const { workspaceId } = caller;
    const apiUrl = normalizeApiUrl(address);
    const { slug } = await db().workspace.findUniqueOrThrow({ where: { id: workspaceId } });
    const state = randomBytes(24).toString("hex");
    const identifier = identifierOf(caller, state);
    const expiresAt = new Date(Date.now() + STATE_LIFETIME_MS);
    await db().verification.create({ data: { id: identifier, identifier, value: apiUrl, expiresAt } });
    const manifest = appManifest({
      ...wishes,
      // An App's name must be unique on all of GitHub. It can be changed on GitHub's page.
      name: `control-center-${randomBytes(2).toString("hex")}`,
      homeUrl: publicUrl(),
      redirectUrl: `${new URL(origin).origin}/api/w/${slug}/github-app`,
      callbackUrl: signInCallbackUrl(),
      webhookUrl: isPublicAddress(publicUrl()) ? webhookUrlOf(workspaceId) : null,
    });
    return { action: newAppUrl(apiUrl, organization.replace(/^@/, ""), state), manifest: JSON.stringify(manifest) };
  },
});

/**
 * Makes the new App the workspace's GitHub connection, and switches its bot on. For the installation's owner, it also
 * becomes the sign-in client if there is none.
 */
export const finishGitHubApp = defineCommand({
  permission: "admin",
  input: z.object({ code: z.string().regex(/^[\w-]{1,200}$/), state: z.string().max(200) }),
  async run(caller, { code, state }): Promise<null> {
    const where = { id: identifierOf(caller, state), expiresAt: { gt: new Date() } };
    const begun = await db().verification.findFirst({ where });
    if (!begun || (await db().verification.deleteMany({ where })).count === 0) {
      throw new AppError("invalid", "That link has expired, was already used, or is someone else's.");
    }
    const apiUrl = begun.value;
    const app = await convertManifest(apiUrl, code);
    const now = new Date();
    await db().$transaction(async (tx) => {
      const settings = { apiUrl, kind: "app", appId: String(app.id) };
      await writeConnection(tx, caller, "github", settings, normalizePrivateKey(app.pem));
      const client = { apiUrl, clientId: app.client_id, clientSecret: app.client_secret };
      await saveAppClient(tx, caller.workspaceId, client);
      await changeBot(tx, caller, {
        login: `${app.slug}[bot]`,
        appOwner: app.owner.login,
        appUrl: app.html_url,
        onSince: now,
        checksSince: app.permissions.checks === "write" ? now : null,
        webhookSecretCipher: app.webhook_secret && encryptSecret(app.webhook_secret),
        deliveredAt: null,
      });
      await recordEvent(tx, caller, "app.created", caller.workspaceId, { slug: app.slug, owner: app.owner.login });
      if (isOwner(caller) && (await saveFirstSignInClient(client, tx))) {
        await recordEvent(tx, caller, "sign_in.saved", client.clientId, { apiUrl });
      }
    });
    return null;
  },
});
