import type { NextRequest } from "next/server";
import { redirectResponse } from "@/app/api/auth/redirect-response";
import { userOf } from "@/lib/auth/resolve-caller";
import { redeemSignInToken } from "@/lib/auth/sign-in-link";

export async function GET(request: NextRequest): Promise<Response> {
  const cookies = await redeemSignInToken(request.nextUrl.searchParams.get("token") ?? "", request.headers);
  const signedIn = cookies.length > 0 || (await userOf(request.headers)) !== null;
  return redirectResponse({ location: signedIn ? "/" : "/sign-in?error=invalid-link", cookies });
}

/** Next would otherwise answer with GET, and a link checker would spend the link. */
export function HEAD(): Response {
  return new Response(null, { status: 204 });
}
