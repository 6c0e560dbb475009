import { z } from "zod";
import { AppError } from "@/lib/app-error";
import { db } from "@/lib/db/client";
import type { UserToken } from "@/lib/github/oauth";
import { isAccountOn, readOwnAccount } from "@/lib/github/person";
import { LINK_PROBLEMS, type LinkOutcome } from "@/lib/review/github-link";
import { gitHubConfigFor } from "@/lib/services/connections/github-for";
import { recordEvent } from "@/lib/services/events";
import { GITHUB_PROVIDER, lockGitHubAccounts } from "@/lib/services/members/admit-from-github";
import { defineCommand, type Caller } from "@/lib/services/use-case";
import { requireOwnClick } from "./own-click";
import { secretsOf } from "./stored-link";

/** Asks GitHub whose token it is, and keeps it if that account can be the caller's. */
export async function saveLink(
  caller: Caller,
  { apiUrl, clientId }: { apiUrl: string; clientId: string | null },
  granted: UserToken,
): Promise<LinkOutcome> {
  const { workspaceId, userId } = caller;
  const { accountId, login } = await readOwnAccount(apiUrl, granted.token);
  return db().$transaction(async (tx) => {
    await lockGitHubAccounts(tx);
    const signedInAs = await tx.account.findFirst({ where: { providerId: GITHUB_PROVIDER, userId } });
    if (signedInAs && isAccountOn(apiUrl, signedInAs.accountId) && signedInAs.accountId !== accountId) {
      return "other-account";
    }
    const ofOthers = { accountId, userId: { not: userId } };
    const holders =
      (await tx.gitHubLink.count({ where: { ...ofOthers, workspaceId } })) +
      (await tx.account.count({ where: { ...ofOthers, user: { members: { some: { workspaceId } } } } }));
    if (holders > 0) return "taken";

    const data = { apiUrl, clientId, accountId, login, ...secretsOf(granted) };
    await tx.gitHubLink.upsert({
      where: { workspaceId_userId: { workspaceId, userId } },
      create: { workspaceId, userId, ...data },
      update: data,
    });
    // A sign-in on another host keeps its say over the login, which all of the person's workspaces share.
    if (!signedInAs || signedInAs.accountId === accountId) {
      await tx.user.update({ where: { id: userId }, data: { githubLogin: login } });
    }
    await recordEvent(tx, caller, "login.linked", userId, { login, kind: clientId ? "app" : "token" });
    return "linked";
  });
}

export const linkGitHubToken = defineCommand({
  permission: "publish",
  setup: "connections",
  input: z.object({
    secret: z
      .string()
      .trim()
      .regex(/^[!-~]{1,1000}$/, "The token is empty, or holds a space or another stray character. Copy it again."),
  }),
  async run(caller, { secret }): Promise<null> {
    requireOwnClick(caller);
    const { apiUrl } = await gitHubConfigFor(caller.workspaceId);
    const granted = { token: secret, expiresAt: null, refreshToken: null };
    const outcome = await saveLink(caller, { apiUrl, clientId: null }, granted);
    if (outcome !== "linked") throw new AppError("conflict", LINK_PROBLEMS[outcome]);
    return null;
  },
});

/** Open to a viewer, who may have linked in an earlier role. */
export const unlinkGitHub = defineCommand({
  permission: "read",
  setup: "connections",
  input: z.object({}),
  async run(caller): Promise<null> {
    requireOwnClick(caller);
    const where = { workspaceId: caller.workspaceId, userId: caller.userId };
    await db().$transaction(async (tx) => {
      const link = await tx.gitHubLink.findFirst({ where });
      const { count } = await tx.gitHubLink.deleteMany({ where });
      await tx.member.updateMany({ where, data: { postsAsMe: false } });
      if (link && count > 0) await recordEvent(tx, caller, "login.unlinked", caller.userId, { login: link.login });
    });
    return null;
  },
});
