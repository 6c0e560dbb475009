import { respond } from "@/app/api/respond";
import { databaseAnswers } from "@/lib/services/operations/database-answers";

export async function GET(): Promise<Response> {
  if (await databaseAnswers()) return respond({ ok: true, data: "ready" });
  const error = { code: "upstream", message: "Postgres does not answer." };
  return Response.json({ ok: false, error }, { status: 503, headers: { "Cache-Control": "no-store" } });
}
