import { z } from "zod";
import type { Activity } from "./activity";
import { GitHubError } from "./github-error";
import { issuePath, repoPath } from "./paths";
import { formatPullRef, formatRepoRef } from "./references";
import type { RepoClient } from "./repo-client";
import type { PullRef, RepoRef } from "./types";

export interface BotCalls {
  /** Asks for the user's permission, since `author_association` does not say whether they may write. */
  mayWrite(repo: RepoRef, login: string): Promise<boolean>;
  /** 👀 on the comment, or for a label on the pull request. GitHub keeps one, however often it is sent. */
  addEyes(pull: PullRef, to: Pick<Activity, "feed" | "id">): Promise<void>;
}

export function botCalls(client: RepoClient): BotCalls {
  return {
    async mayWrite(repo, login) {
      try {
        const { permission } = await client.get(repo, {
          action: `check what ${login} may do in ${formatRepoRef(repo)}`,
          permission: "Metadata: read",
          url: `${repoPath(repo)}/collaborators/${encodeURIComponent(login)}/permission`,
          schema: z.object({ permission: z.string() }),
        });
        return permission === "admin" || permission === "write";
      } catch (error) {
        if (error instanceof GitHubError && error.fault === "not_found") return false;
        throw error;
      }
    },

    async addEyes(pull, { feed, id }) {
      const subject = {
        comments: `${repoPath(pull)}/issues/comments/${id}`,
        inlineComments: `${repoPath(pull)}/pulls/comments/${id}`,
        labels: issuePath(pull),
      }[feed];
      await client.write(pull, {
        action: `react on ${formatPullRef(pull)}`,
        method: "POST",
        url: `${subject}/reactions`,
        body: { content: "eyes" },
        schema: z.object({}),
      });
    },
  };
}
