import { extname } from "node:path";
import { respond } from "@/app/api/respond";
import { AppError } from "@/lib/app-error";
import { resolveCaller } from "@/lib/auth/resolve-caller";
import { loadArtifact } from "@/lib/db/artifacts";
import { toResult } from "@/lib/services/result";

/** Anything else is served as text, so that no file of a pull request can run as a page of ours. */
const IMAGE_TYPES: Record<string, string> = {
  ".png": "image/png",
  ".jpg": "image/jpeg",
  ".avif": "image/avif",
  ".gif": "image/gif",
  ".webp": "image/webp",
};

export async function GET(
  request: Request,
  { params }: { params: Promise<{ workspace: string; runId: string; name: string[] }> },
): Promise<Response> {
  const { workspace, runId, name } = await params;
  const result = await toResult(async () => {
    const { workspaceId } = await resolveCaller(request.headers, workspace);
    // What a run keeps for itself holds files exactly as they were edited, secrets included.
    const path = name.join("/");
    const bytes = path.startsWith("state/") ? null : await loadArtifact(workspaceId, runId, path);
    if (!bytes) throw new AppError("not_found", "There is no such file in this run.");
    return new Uint8Array(bytes);
  });
  if (!result.ok) return respond(result);
  const type = IMAGE_TYPES[extname(name.join("/"))] ?? "text/plain; charset=utf-8";
  return new Response(result.data, { headers: { "Content-Type": type, "Cache-Control": "private, no-cache" } });
}
