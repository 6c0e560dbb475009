import { AppError } from "@/lib/app-error";
import type { Bot } from "@/lib/db/generated/client";
import type { GitHub } from "@/lib/github/github";
import { isSameLogin } from "@/lib/review/publish/markers";
import { gitHubFor } from "@/lib/services/connections/github-for";

/** Refuses a connection that was changed to another identity, in whose name nobody has asked the bot to speak. */
export async function gitHubOfBot({ workspaceId, login }: Bot): Promise<GitHub> {
  const gitHub = await gitHubFor(workspaceId);
  if (isSameLogin((await gitHub.identity())?.login ?? "", login ?? "")) return gitHub;
  throw new AppError("conflict", `The GitHub connection no longer posts as ${login}. Switch the bot off and on again.`);
}
