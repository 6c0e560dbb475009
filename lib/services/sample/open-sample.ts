import { z } from "zod";
import { db } from "@/lib/db/client";
import type { Workspace } from "@/lib/db/generated/client";
import { LEAD_OPENING } from "@/lib/panels/reply";
import { SAMPLE_CONVERSATION, SAMPLE_CONVERSATION_TITLE } from "@/lib/sample/decisions/conversation";
import { SAMPLE_REPO } from "@/lib/sample/shop";
import { gitHubFor } from "@/lib/services/connections/github-for";
import { storePulls } from "@/lib/services/pulls/store-pull";
import { defineCommand } from "@/lib/services/use-case";
import { refuseIfConfined } from "@/lib/services/workspaces/confinement";
import { createWorkspace, freeSlug, lockSlugs, SAMPLE_SLUG } from "@/lib/services/workspaces/create-workspace";

/** Gives each person one sample workspace of their own, with its pull requests in the inbox and a conversation. */
export const openSample = defineCommand({
  permission: "read",
  input: z.object({}),
  async run(caller): Promise<{ slug: string }> {
    refuseIfConfined(caller);
    const { id: workspaceId, slug } = await sampleWorkspaceOf(caller.userId);
    const gitHub = await gitHubFor(workspaceId);
    const { hostId, owner, name, htmlUrl } = await gitHub.getRepository(SAMPLE_REPO);
    await db().repository.createMany({
      data: { workspaceId, hostId, owner, name, htmlUrl, identifiedAt: new Date() },
      skipDuplicates: true,
    });
    const repository = await db().repository.findFirstOrThrow({ where: { workspaceId } });
    await storePulls(repository.id, (await gitHub.listOpenPulls(SAMPLE_REPO, null))?.pulls ?? []);
    await db().repository.update({ where: { id: repository.id }, data: { syncedAt: new Date() } });
    const opening = { messages: [...LEAD_OPENING, ...SAMPLE_CONVERSATION], forked: true, notes: [] };
    await db().conversation.createMany({
      data: {
        id: `sample-${workspaceId}`,
        workspaceId,
        repositoryId: repository.id,
        title: SAMPLE_CONVERSATION_TITLE,
        startedBy: "sample-author",
        opening,
      },
      skipDuplicates: true,
    });
    return { slug };
  },
});

function sampleWorkspaceOf(userId: string): Promise<Workspace> {
  return db().$transaction(async (tx) => {
    // Lock before looking, so that a double click creates only one.
    await lockSlugs(tx);
    const existing = await tx.workspace.findFirst({ where: { isSample: true, members: { some: { userId } } } });
    if (existing) return existing;
    const slug = await freeSlug(tx, SAMPLE_SLUG, { isSample: true });
    return createWorkspace({ name: "Sample", slug, adminUserId: userId, isSample: true }, tx);
  });
}
