import { auth, createAuth } from "./auth";

/** A link that signs in the existing user with this address, once. */
export async function createSignInLink(email: string, baseUrl: string): Promise<string> {
  const link = new URL("/api/auth/link", baseUrl);
  const { api } = createAuth((token) => link.searchParams.set("token", token));
  await api.signInMagicLink({ body: { email }, headers: new Headers() });
  return link.href;
}

/** Spends a link's token. Resolves to the new session's `Set-Cookie` values: none if it was used, expired or made up. */
export async function redeemSignInToken(token: string, headers: Headers): Promise<string[]> {
  const response = await auth().api.magicLinkVerify({ query: { token }, headers, asResponse: true });
  return response.ok ? response.headers.getSetCookie() : [];
}
