import type { NextRequest } from "next/server";
import { respond } from "@/app/api/respond";
import { AppError } from "@/lib/app-error";
import { resolveCaller } from "@/lib/auth/resolve-caller";
import { invokeByName } from "@/lib/services/registry";
import { toResult } from "@/lib/services/result";

async function readInput(request: NextRequest): Promise<unknown> {
  const json = request.method === "POST" ? await request.text() : request.nextUrl.searchParams.get("input");
  try {
    return json ? JSON.parse(json) : undefined;
  } catch {
    throw new AppError("invalid", "The query's input is not valid JSON.");
  }
}

async function query(
  request: NextRequest,
  { params }: { params: Promise<{ workspace: string; name: string }> },
): Promise<Response> {
  const { workspace, name } = await params;
  const result = await toResult(async () => {
    const caller = await resolveCaller(request.headers, workspace);
    return invokeByName(caller, "query", name, await readInput(request));
  });
  return respond(result);
}

export { query as GET, query as POST };
