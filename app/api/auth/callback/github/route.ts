import type { NextRequest } from "next/server";
import { onward } from "@/app/api/auth/onward";
import { finishGitHubSignIn } from "@/lib/auth/github-sign-in";

export async function GET(request: NextRequest): Promise<Response> {
  return onward(await finishGitHubSignIn(request.nextUrl.searchParams, request.headers));
}
