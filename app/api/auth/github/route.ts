import { onward } from "@/app/api/auth/onward";
import { startGitHubSignIn } from "@/lib/auth/github-sign-in";

export async function GET(request: Request): Promise<Response> {
  return onward(await startGitHubSignIn(request.headers));
}
