import type { NextRequest } from "next/server";
import { redirectResponse } from "@/app/api/auth/redirect-response";
import { respond } from "@/app/api/respond";
import { settingsHref } from "@/components/links";
import { resolveCaller } from "@/lib/auth/resolve-caller";
import { invoke } from "@/lib/services/registry";
import { toResult } from "@/lib/services/result";

/** Where GitHub sends the browser once it has created the App. */
export async function GET(
  request: NextRequest,
  { params }: { params: Promise<{ workspace: string }> },
): Promise<Response> {
  const { workspace } = await params;
  const caller = await toResult(() => resolveCaller(request.headers, workspace));
  if (!caller.ok) return respond(caller);
  const query = request.nextUrl.searchParams;
  const input = { code: query.get("code") ?? "", state: query.get("state") ?? "" };
  const result = await toResult(() => invoke(caller.data, "finishGitHubApp", input));
  if (!result.ok && result.error.code === "forbidden") return respond(result);
  const outcome = result.ok ? "created" : result.error.code === "invalid" ? "stale" : "failed";
  return redirectResponse({ location: `${settingsHref(workspace, "bot")}?app=${outcome}`, cookies: [] });
}
