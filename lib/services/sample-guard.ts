import { AppError } from "@/lib/app-error";
import { db } from "@/lib/db/client";

/** The sample's scripted model must never meet another repository. `what` completes "The sample's …". */
export async function refuseInSample(
  workspaceId: string,
  what: "connections" | "models" | "repositories" | "members" | "workspaces",
): Promise<void> {
  const { isSample } = await db().workspace.findUniqueOrThrow({ where: { id: workspaceId } });
  if (isSample) throw new AppError("forbidden", `The sample's ${what} are fixed. Switch to your own workspace first.`);
}
