import type { Redirect } from "@/lib/auth/github-sign-in";

/** A relative `location` keeps the browser on the host name that received the cookie, whatever a proxy did to it. */
export function redirectResponse({ location, cookies }: Redirect): Response {
  const headers = new Headers({ Location: location, "Cache-Control": "no-store" });
  for (const cookie of cookies) headers.append("Set-Cookie", cookie);
  return new Response(null, { status: 303, headers });
}
