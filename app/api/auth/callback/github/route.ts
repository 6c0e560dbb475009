import { redirectResponse } from "@/app/api/auth/redirect-response";
import { respond } from "@/app/api/respond";
import { finishGitHubSignIn } from "@/lib/auth/github-sign-in";
import { resolveCaller } from "@/lib/auth/resolve-caller";
import { workspaceOfLinkState } from "@/lib/services/github-link/authorize";
import { invoke } from "@/lib/services/registry";
import { toResult } from "@/lib/services/result";

/** Where GitHub sends someone who signs in, or who links their account to a workspace. */
export async function GET({ url, headers }: Request): Promise<Response> {
  const query = new URL(url).searchParams;
  const input = { state: query.get("state") ?? "", code: query.get("code") ?? "", error: query.get("error") ?? "" };
  const workspace = workspaceOfLinkState(input.state);
  if (workspace === null) return redirectResponse(await finishGitHubSignIn(query, headers));

  const result = await toResult(async () => invoke(await resolveCaller(headers, workspace), "finishGitHubLink", input));
  if (!result.ok && result.error.code !== "unauthenticated") return respond(result);
  return redirectResponse({ location: result.ok ? result.data.location : "/sign-in", cookies: [] });
}
