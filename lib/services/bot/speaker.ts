import { AppError } from "@/lib/app-error";
import { logger } from "@/lib/config/logger";
import type { Bot } from "@/lib/db/generated/client";
import type { GitHub } from "@/lib/github/types";
import { isSameLogin } from "@/lib/review/publish/markers";
import { gitHubFor } from "@/lib/services/connections/github-for";

/** Refuses a connection that was changed to another identity, in whose name nobody has asked the bot to speak. */
export async function gitHubOfBot({ workspaceId, login }: Bot): Promise<GitHub> {
  const gitHub = await gitHubFor(workspaceId);
  if (isSameLogin((await gitHub.identity())?.login ?? "", login ?? "")) return gitHub;
  throw new AppError("conflict", `The GitHub connection no longer posts as ${login}. Switch the bot off and on again.`);
}

export function causeOf(error: unknown): string {
  if (error instanceof AppError) return error.message;
  logger.error({ err: error }, "The bot failed");
  return "Something failed in Control Center. The server's log has the details.";
}
