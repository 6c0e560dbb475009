import { AppError } from "@/lib/app-error";
import { writesOf } from "@/lib/review/pipelines/step-kinds";
import { gitHubFor } from "@/lib/services/connections/github-for";
import type { Pipeline } from "@/lib/services/reviews/start-pipeline";
import { requirePermission } from "@/lib/services/run-use-case";
import type { Caller } from "@/lib/services/use-case";

/** Refuses before anything is spent. */
export async function requireRightToWrite(caller: Caller, { graph }: Pick<Pipeline, "graph">): Promise<void> {
  if (writesOf(graph).length === 0) return;
  requirePermission(caller, "publish");
  if (await (await gitHubFor(caller.workspaceId)).identity()) return;
  throw new AppError(
    "not_configured",
    "This pipeline writes to GitHub, which needs a token or an App. Add one in Settings → Connections.",
  );
}
