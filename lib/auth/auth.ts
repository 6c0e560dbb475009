import type { BetterAuthOptions } from "better-auth";
import { betterAuth } from "better-auth/minimal";
import { prismaAdapter } from "better-auth/adapters/prisma";
import { magicLink } from "better-auth/plugins/magic-link";
import { organization } from "better-auth/plugins/organization";
import { publicUrl } from "@/lib/config/addresses";
import { logger } from "@/lib/config/logger";
import { installationSecret } from "@/lib/config/secret";
import { db } from "@/lib/db/client";

export const LINK_LIFETIME_MINUTES = 60;
const SESSION_LIFETIME_DAYS = 30;

const inWorkspace = { fields: { organizationId: "workspaceId" } };

/** What every way of signing in has in common, so that each gives the same kind of session. */
// eslint-disable-next-line @typescript-eslint/explicit-function-return-type -- better-auth derives its API from the options
export function sharedOptions() {
  return {
    baseURL: publicUrl(),
    secret: installationSecret(),
    database: prismaAdapter(db(), { provider: "postgresql" }),
    telemetry: { enabled: false },
    logger: {
      log: (level, message, ...details: unknown[]) =>
        logger[level]({ err: details.find((it) => it instanceof Error) }, message),
    },
    session: {
      expiresIn: SESSION_LIFETIME_DAYS * 24 * 60 * 60,
      disableSessionRefresh: true,
      additionalFields: {
        confinedTo: { type: "string", required: false, input: false },
        alsoOpens: { type: "string[]", required: false, input: false },
      },
    },
    advanced: { cookiePrefix: "control-center" },
  } satisfies BetterAuthOptions;
}

/**
 * better-auth's HTTP handler is mounted nowhere. Only our own code calls it, so no request can sign up, ask for a link
 * or change a workspace through it.
 */
// eslint-disable-next-line @typescript-eslint/explicit-function-return-type -- better-auth derives its API from the options
export function createAuth(deliverToken: (token: string) => void = () => {}) {
  return betterAuth({
    ...sharedOptions(),
    plugins: [
      magicLink({
        disableSignUp: true,
        storeToken: "hashed",
        expiresIn: LINK_LIFETIME_MINUTES * 60,
        sendMagicLink: ({ token }) => deliverToken(token),
      }),
      organization({
        creatorRole: "admin",
        schema: { organization: { modelName: "workspace" }, member: inWorkspace, invitation: inWorkspace },
      }),
    ],
  });
}

type Auth = ReturnType<typeof createAuth>;
let instance: Auth | undefined;

export function auth(): Auth {
  return (instance ??= createAuth());
}
