import { z } from "zod";
import { db } from "@/lib/db/client";
import { webUrlOf } from "@/lib/github/github-url";
import { SAMPLE_REVIEWER } from "@/lib/sample/seed-sample";
import { readAppClient } from "@/lib/services/connections/github-app-client";
import { gitHubConfigFor } from "@/lib/services/connections/github-for";
import { defineCommand, defineQuery } from "@/lib/services/use-case";
import { requireOwnClick, whyNotOwnClick } from "./own-click";

export interface GitHubLinkState {
  /** `expired` includes revoked. */
  status: "unlinked" | "linked" | "expired";
  login: string | null;
  /** Why this session can neither link nor post as the person; null if it can. */
  unavailable: string | null;
  /** The remembered choice. It outlasts an expiry, so that nothing goes out under another name unasked. */
  asMe: boolean;
  /** The workspace's App can ask GitHub for the authorization. Otherwise it takes a token of the person's own. */
  canAuthorize: boolean;
  host: string;
}

/** The caller's own link. It sends no request to GitHub. */
export const getGitHubLink = defineQuery({
  permission: "read",
  input: z.object({}),
  async run(caller): Promise<GitHubLinkState> {
    const { workspaceId, userId } = caller;
    const [{ apiUrl }, client, member] = await Promise.all([
      gitHubConfigFor(workspaceId),
      readAppClient(workspaceId),
      db().member.findFirstOrThrow({
        where: { workspaceId, userId },
        include: { gitHubLink: true, workspace: { select: { isSample: true } } },
      }),
    ]);
    const unavailable = whyNotOwnClick(caller);
    const shared = {
      unavailable,
      asMe: member.postsAsMe && !unavailable,
      canAuthorize: client !== null,
      host: new URL(webUrlOf(apiUrl)).host,
    };
    if (member.workspace.isSample) return { ...shared, status: "linked", login: SAMPLE_REVIEWER };
    const link = member.gitHubLink;
    if (!link) return { ...shared, status: "unlinked", login: null };
    return { ...shared, status: link.tokenCipher && link.apiUrl === apiUrl ? "linked" : "expired", login: link.login };
  },
});

/** Only what the forms start with: each write says for itself as whom it goes. */
export const setPostAsMe = defineCommand({
  permission: "publish",
  input: z.object({ asMe: z.boolean() }),
  async run(caller, { asMe }): Promise<null> {
    requireOwnClick(caller);
    const { workspaceId, userId } = caller;
    await db().member.updateMany({ where: { workspaceId, userId }, data: { postsAsMe: asMe } });
    return null;
  },
});
