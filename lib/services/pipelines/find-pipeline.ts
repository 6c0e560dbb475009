import { AppError } from "@/lib/app-error";
import { db, type Transaction } from "@/lib/db/client";
import { BUILT_INS } from "@/lib/review/pipelines/built-ins";
import { requirePipeline } from "@/lib/review/pipelines/definition";
import type { Pipeline } from "@/lib/services/reviews/start-pipeline";

/** Its newest version. */
export async function findPipeline(workspaceId: string, name: string, tx: Transaction = db()): Promise<Pipeline> {
  const builtIn = BUILT_INS.get(name);
  if (builtIn) return { ...builtIn, name, version: null };
  const row = await tx.pipelineVersion.findFirst({ where: { workspaceId, name }, orderBy: { version: "desc" } });
  if (!row) throw noSuchPipeline(name);
  return { ...requirePipeline(row.yaml), name, version: row.version };
}

export function noSuchPipeline(name: string): AppError {
  return new AppError("not_found", `There is no pipeline named ${name} in this workspace.`);
}
