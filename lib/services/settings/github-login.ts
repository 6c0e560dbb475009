import { z } from "zod";
import { AppError } from "@/lib/app-error";
import { db } from "@/lib/db/client";
import { gitHubConfigFor, gitHubFor } from "@/lib/services/connections/github-for";
import { recordEvent } from "@/lib/services/events";
import { defineCommand, type Caller } from "@/lib/services/use-case";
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
    if (await hasWorkspace(db(), userId, { besides: workspaceId })) refuseIfConfined(caller);
    await db().$transaction(async (tx) => {
      await tx.user.update({ where: { id: caller.userId }, data: { githubLogin: login } });
      await recordEvent(tx, caller, "login.changed", caller.userId, { login });
    });
    return { login };
  },
});

/** An admin who has given no login is taken to be the user of the workspace's token, if GitHub can say who that is. */
export async function adoptTokenLogin(caller: Caller): Promise<void> {
  const where = { id: caller.userId, githubLogin: null };
  if (caller.role !== "admin" || caller.confined || (await db().user.count({ where })) === 0) return;
  if ((await gitHubConfigFor(caller.workspaceId)).credentials.kind !== "token") return;

  const identity = await (await gitHubFor(caller.workspaceId)).identity().catch((error: unknown) => {
    if (error instanceof AppError) return null;
    throw error;
  });
  if (identity?.kind !== "user") return;
  await db().$transaction(async (tx) => {
    const { count } = await tx.user.updateMany({ where, data: { githubLogin: identity.login } });
    if (count > 0) await recordEvent(tx, caller, "login.changed", caller.userId, { login: identity.login });
  });
}
