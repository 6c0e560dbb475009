import { z } from "zod";
import { repoPath } from "./paths";
import { formatRepoRef } from "./references";
import type { RepoClient } from "./repo-client";
import type { RepoRef } from "./types";

/** What branch protection knows our check by. */
export const CHECK_NAME = "Control Center";

export const checkStateSchema = z.object({
  /** Null while it runs. Never `neutral` or `skipped`, which pass branch protection. */
  conclusion: z.enum(["success", "action_required", "failure", "cancelled"]).nullable(),
  title: z.string(),
  summary: z.string(),
});
export type CheckState = z.infer<typeof checkStateSchema>;

export const ownCheckSchema = checkStateSchema.extend({
  headSha: z.string(),
  /** A check run's marker. */
  externalId: z.string(),
  detailsUrl: z.string(),
});
export type OwnCheck = z.infer<typeof ownCheckSchema>;

const PostedCheck = z.object({
  id: z.number(),
  external_id: z.string().nullish(),
  conclusion: z.string().nullish(),
  output: z.object({ title: z.string().nullish() }),
  app: z.object({ slug: z.string().optional() }).nullish(),
});

export interface CheckRunCalls {
  /** The newest run that `sender` made for this check. */
  findCheckRun(repo: RepoRef, check: OwnCheck, sender: string): Promise<z.infer<typeof PostedCheck> | null>;
  /** Updates the run with this id; with null, creates one. */
  saveCheckRun(repo: RepoRef, id: number | null, check: OwnCheck): Promise<void>;
}

export function checkRunCalls(client: RepoClient): CheckRunCalls {
  return {
    async findCheckRun(repo, { headSha, externalId }, sender) {
      const runs = await client.list(repo, {
        action: `list the check runs of ${formatRepoRef(repo)}`,
        permission: "Checks: write",
        url: `${repoPath(repo)}/commits/${headSha}/check-runs?filter=all&check_name=${encodeURIComponent(CHECK_NAME)}`,
        schema: z.object({ check_runs: z.array(PostedCheck) }).transform((page) => page.check_runs),
      });
      const ours = runs.filter((run) => run.external_id === externalId && `${run.app?.slug}[bot]` === sender);
      return ours.sort((a, b) => b.id - a.id)[0] ?? null;
    },

    async saveCheckRun(repo, id, { headSha, externalId, detailsUrl, conclusion, title, summary }) {
      const state = {
        ...(conclusion ? { status: "completed", conclusion } : { status: "in_progress" }),
        details_url: detailsUrl,
        output: { title, summary },
      };
      const url = `${repoPath(repo)}/check-runs`;
      await client.write(repo, {
        action: `report a check run on ${formatRepoRef(repo)}`,
        permission: "Checks: write",
        schema: z.object({ id: z.number() }),
        ...(id === null
          ? { method: "POST", url, body: { ...state, name: CHECK_NAME, head_sha: headSha, external_id: externalId } }
          : { method: "PATCH", url: `${url}/${id}`, body: state }),
      });
    },
  };
}
