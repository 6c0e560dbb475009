import { z } from "zod";
import { db } from "@/lib/db/client";
import { auth, createAuth } from "./auth";

/** A link that signs in the existing user with this address, once. */
export async function createSignInLink(email: string, baseUrl: string): Promise<string> {
  const link = new URL("/api/auth/link", baseUrl);
  link.searchParams.set("token", await createToken(email));
  return link.href;
}

/** For someone whom the caller has already let in. Resolves to the session's `Set-Cookie` values. */
export async function startSession(email: string, confinedTo: string | null, headers: Headers): Promise<string[]> {
  const query = { token: await createToken(email) };
  const response = await auth().api.magicLinkVerify({ query, headers, asResponse: true });
  const { token } = z.object({ token: z.string() }).parse(await response.json());
  await db().session.update({ where: { token }, data: { confinedTo } });
  return response.headers.getSetCookie();
}

async function createToken(email: string): Promise<string> {
  let token = "";
  const { api } = createAuth((made) => (token = made));
  await api.signInMagicLink({ body: { email }, headers: new Headers() });
  return token;
}

/** Spends a link's token. Resolves to the new session's `Set-Cookie` values: none if it was used, expired or made up. */
export async function redeemSignInToken(token: string, headers: Headers): Promise<string[]> {
  const response = await auth().api.magicLinkVerify({ query: { token }, headers, asResponse: true });
  return response.ok ? response.headers.getSetCookie() : [];
}
