import type { NextRequest } from "next/server";
import { userOf } from "@/lib/auth/resolve-caller";
import { redeemSignInToken } from "@/lib/auth/sign-in-link";

export async function GET(request: NextRequest): Promise<Response> {
  const cookies = await redeemSignInToken(request.nextUrl.searchParams.get("token") ?? "", request.headers);
  const signedIn = cookies.length > 0 || (await userOf(request.headers)) !== null;
  // A relative address keeps the browser on the host name that received the cookie.
  const headers = new Headers({
    Location: signedIn ? "/" : "/sign-in?error=invalid-link",
    "Cache-Control": "no-store",
  });
  for (const cookie of cookies) headers.append("Set-Cookie", cookie);
  return new Response(null, { status: 303, headers });
}

/** Next would otherwise answer with GET, and a link checker would spend the link. */
export function HEAD(): Response {
  return new Response(null, { status: 204 });
}
