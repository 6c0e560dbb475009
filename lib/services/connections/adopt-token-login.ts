import { AppError } from "@/lib/app-error";
import { db } from "@/lib/db/client";
import { recordEvent } from "@/lib/services/events";
import type { Caller } from "@/lib/services/use-case";
import { gitHubConfigFor, gitHubFor } from "./github-for";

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
