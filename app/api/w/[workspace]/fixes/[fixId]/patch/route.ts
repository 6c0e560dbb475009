import { respond } from "@/app/api/respond";
import { AppError } from "@/lib/app-error";
import { resolveCaller } from "@/lib/auth/resolve-caller";
import { invoke } from "@/lib/services/registry";
import { toResult } from "@/lib/services/result";

export async function GET(
  request: Request,
  { params }: { params: Promise<{ workspace: string; fixId: string }> },
): Promise<Response> {
  const { workspace, fixId } = await params;
  const result = await toResult(async () => {
    const { patch, redacted } = await invoke(await resolveCaller(request.headers, workspace), "getFixPatch", { fixId });
    if (!redacted) return patch;
    throw new AppError(
      "forbidden",
      "This patch holds what looks like a secret, so only someone who may publish can download it.",
    );
  });
  if (!result.ok) return respond(result);
  return new Response(result.data, {
    headers: {
      "Content-Type": "text/plain; charset=utf-8",
      "Content-Disposition": `attachment; filename="fix-${encodeURIComponent(fixId.slice(0, 8))}.patch"`,
      "Cache-Control": "no-store",
    },
  });
}
