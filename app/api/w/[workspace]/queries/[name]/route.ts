import type { NextRequest } from "next/server";
import { respond } from "@/app/api/respond";
import { parseInput, readBody } from "@/app/api/w/[workspace]/queries/read-input";
import { resolveCaller } from "@/lib/auth/resolve-caller";
import { invokeByName } from "@/lib/services/registry";
import { toResult } from "@/lib/services/result";

async function query(
  request: NextRequest,
  { params }: { params: Promise<{ workspace: string; name: string }> },
): Promise<Response> {
  const { workspace, name } = await params;
  const result = await toResult(async () => {
    const caller = await resolveCaller(request.headers, workspace);
    const json = request.method === "POST" ? await readBody(request) : request.nextUrl.searchParams.get("input");
    return invokeByName(caller, "query", name, parseInput(json));
  });
  return respond(result);
}

export { query as GET, query as POST };
