import { z } from "zod";
import { AppError } from "@/lib/app-error";
import { db } from "@/lib/db/client";
import { recordEvent } from "@/lib/services/events";
import { defineCommand } from "@/lib/services/use-case";
import { refuseIfConfined } from "@/lib/services/workspaces/confinement";
import { hasWorkspace } from "@/lib/services/workspaces/workspaces-of";

export const setGitHubLogin = defineCommand({
  permission: "review",
  input: z.object({
    /** Empty clears it. */
    login: z
      .string()
      .trim()
      .regex(/^(@?[a-z\d][\w-]{0,38})?$/i, "That is not a GitHub login. Enter the name in your profile's address.")
      .transform((login) => login.replace(/^@/, "") || null),
  }),
  async run(caller, { login }): Promise<{ login: string | null }> {
    const { userId, workspaceId } = caller;
    if ((await db().account.count({ where: { userId } })) > 0) {
      throw new AppError("conflict", "Your login comes from your GitHub sign-in, and follows it.");
    }
    if ((await db().gitHubLink.count({ where: { userId } })) > 0) {
      throw new AppError("conflict", "Your login comes from the GitHub account that you linked, and follows it.");
    }
    if (await hasWorkspace(db(), userId, { besides: workspaceId })) refuseIfConfined(caller);
    await db().$transaction(async (tx) => {
      await tx.user.update({ where: { id: caller.userId }, data: { githubLogin: login } });
      await recordEvent(tx, caller, "login.changed", caller.userId, { login });
    });
    return { login };
  },
});
