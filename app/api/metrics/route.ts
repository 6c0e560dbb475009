import { respond } from "@/app/api/respond";
import { bearerToken } from "@/lib/auth/token-caller";
import { readMetrics } from "@/lib/services/operations/metrics";
import { toResult } from "@/lib/services/result";

export async function GET(request: Request): Promise<Response> {
  const result = await toResult(() => readMetrics(bearerToken(request.headers)));
  if (!result.ok) return respond(result);
  const { text, contentType } = result.data;
  return new Response(text, { headers: { "Content-Type": contentType, "Cache-Control": "no-store" } });
}
