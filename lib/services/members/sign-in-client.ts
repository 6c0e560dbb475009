import { publicUrl } from "@/lib/config/addresses";
import { decryptSecret, encryptSecret } from "@/lib/config/cipher";
import { env } from "@/lib/config/env";
import { db, type Transaction } from "@/lib/db/client";
import { gitHubConfigFromEnvironment } from "@/lib/github/from-environment";

const ROW = { id: "github" };

export interface SignInClient {
  source: "settings" | "environment";
  apiUrl: string;
  clientId: string;
  /** Decrypts only when asked, so that a lost key does not keep the owner from replacing it. */
  secret(): string;
}

interface NewSignInClient {
  apiUrl: string;
  clientId: string;
  clientSecret: string;
}

/** Absolute, since the cookie that begins a sign-in must be set on the host where it ends. */
export function signInStartUrl(): string {
  return `${publicUrl()}/api/auth/github`;
}

/** What to register with GitHub as the client's callback URL. */
export function signInCallbackUrl(): string {
  return `${publicUrl()}/api/auth/callback/github`;
}

/** A saved client wins over the environment's. Null means that nobody can sign in with GitHub. */
export async function readSignInClient(): Promise<SignInClient | null> {
  const saved = await db().signInClient.findUnique({ where: ROW });
  if (saved) {
    const { apiUrl, clientId, secretCipher } = saved;
    return { source: "settings", apiUrl, clientId, secret: () => decryptSecret(secretCipher) };
  }
  return clientInEnvironment();
}

function clientInEnvironment(): SignInClient | null {
  const clientId = env("GITHUB_CLIENT_ID");
  const secret = env("GITHUB_CLIENT_SECRET");
  if (!clientId || !secret) return null;
  const { apiUrl } = gitHubConfigFromEnvironment(process.env);
  return { source: "environment", apiUrl, clientId, secret: () => secret };
}

/** Like `saveSignInClient`, but it replaces none, whether saved or from the environment. Gives whether it was saved. */
export async function saveFirstSignInClient(
  { apiUrl, clientId, clientSecret }: NewSignInClient,
  tx: Transaction,
): Promise<boolean> {
  if (clientInEnvironment()) return false;
  const data = { ...ROW, apiUrl, clientId, secretCipher: encryptSecret(clientSecret) };
  return (await tx.signInClient.createMany({ data, skipDuplicates: true })).count > 0;
}

/** The client's host says who everyone is, in every workspace, so call this only for the installation's owner. */
export async function saveSignInClient(
  { apiUrl, clientId, clientSecret }: NewSignInClient,
  tx: Transaction = db(),
): Promise<void> {
  const data = { apiUrl, clientId, secretCipher: encryptSecret(clientSecret) };
  await tx.signInClient.upsert({ where: ROW, create: { ...ROW, ...data }, update: data });
}
