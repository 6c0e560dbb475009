import { redirectResponse } from "@/app/api/auth/redirect-response";
import { startGitHubSignIn } from "@/lib/auth/github-sign-in";

export async function GET(request: Request): Promise<Response> {
  return redirectResponse(await startGitHubSignIn(request.headers));
}
