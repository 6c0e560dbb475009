import type { NextRequest } from "next/server";
import { redirectResponse } from "@/app/api/auth/redirect-response";
import { finishGitHubSignIn } from "@/lib/auth/github-sign-in";

export async function GET(request: NextRequest): Promise<Response> {
  return redirectResponse(await finishGitHubSignIn(request.nextUrl.searchParams, request.headers));
}
