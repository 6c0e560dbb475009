import { z } from "zod";
import { db } from "@/lib/db/client";
import { formatRepoRef, parsePullRef, parseRepoRef } from "@/lib/github/references";
import type { RepoRef } from "@/lib/github/types";
import { adoptTokenLogin } from "@/lib/services/connections/adopt-token-login";
import { gitHubConfigFor, gitHubFor } from "@/lib/services/connections/github-for";
import { recordEvent } from "@/lib/services/events";
import { storePull, storePulls } from "@/lib/services/pulls/store-pull";
import { keepRepository } from "@/lib/services/renames/follow-repository";
import { defineCommand } from "@/lib/services/use-case";

export type Added =
  | { kind: "pull"; owner: string; repo: string; number: number }
  | { kind: "repository"; owner: string; repo: string; openPulls: number };

/** Watches a whole repository, or follows one pull request. Nothing is stored until GitHub has answered. */
export const addToInbox = defineCommand({
  permission: "review",
  setup: "repositories",
  input: z.object({
    reference: z
      .string()
      .trim()
      .min(1, "Enter owner/repo, or the URL of a repository or a pull request.")
      .max(2_000, "That is too long for the address of a repository or a pull request."),
  }),
  async run(caller, { reference }): Promise<Added> {
    const { number, ...typed } = parseReference(reference, (await gitHubConfigFor(caller.workspaceId)).apiUrl);
    const gitHub = await gitHubFor(caller.workspaceId);
    const info = await gitHub.getRepository(typed);
    const address = { owner: info.owner, repo: info.name };
    await adoptTokenLogin(caller);

    if (number !== undefined) {
      const pull = await gitHub.getPull({ ...info, number });
      const repository = await keepRepository(caller.workspaceId, info);
      const { id } = await storePull(repository.id, pull);
      await db().repository.updateMany({
        where: { id: repository.id, watched: false, syncedAt: null },
        data: { syncedAt: new Date() },
      });
      await recordEvent(db(), caller, "pull.added", id, { repository: formatRepoRef(info), number });
      return { kind: "pull", ...address, number };
    }

    const { pulls = [], etag } = (await gitHub.listOpenPulls(info, null)) ?? {};
    const repository = await keepRepository(caller.workspaceId, info);
    // Before they are stored, so that a failure from here on leaves the rest to the next sync.
    if (!repository.watched)
      await db().repository.update({ where: { id: repository.id }, data: { watched: true, syncedAt: null } });
    await storePulls(repository.id, pulls);
    // Pull requests stored earlier may have closed since, which only a sync without the tag finds out.
    const stored = await db().pullRequest.count({ where: { repositoryId: repository.id, state: "open" } });
    await db().repository.update({
      where: { id: repository.id },
      data: { etag: stored === pulls.length ? etag : null, syncedAt: new Date(), syncError: null },
    });
    await recordEvent(db(), caller, "repository.added", repository.id, { repository: formatRepoRef(info) });
    return { kind: "repository", ...address, openPulls: pulls.length };
  },
});

function parseReference(text: string, apiUrl: string): RepoRef & { number?: number } {
  try {
    return parsePullRef(text, { apiUrl });
  } catch (error) {
    // What was meant as a pull request must not quietly add its whole repository.
    if (/^\d+$|#\d|\/(pull|issues)\/[^/]*\d/i.test(text)) throw error;
    return parseRepoRef(text, { apiUrl });
  }
}
