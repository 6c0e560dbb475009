import { NextResponse, type NextRequest } from "next/server";
import { NONCE_HEADER, pagePolicy } from "@/lib/http/content-security-policy";

export function proxy(request: NextRequest): NextResponse {
  const nonce = btoa(crypto.randomUUID());
  const policy = pagePolicy(nonce);
  const headers = new Headers(request.headers);
  headers.set(NONCE_HEADER, nonce);
  // Next takes the nonce for its own scripts from the request's policy.
  headers.set("Content-Security-Policy", policy);
  return NextResponse.next({ request: { headers }, headers: { "Content-Security-Policy": policy } });
}

/** Documents only. Next buffers the body of whatever passes through here, and cuts it at 10 MB. */
export const config = {
  matcher: [
    {
      source: "/((?!api/|_next/).*)",
      missing: [
        { type: "header", key: "next-action" },
        { type: "header", key: "rsc" },
      ],
    },
  ],
};
