import { z } from "zod";
import { AppError } from "@/lib/app-error";
import { db } from "@/lib/db/client";
import { loadAssessment } from "@/lib/db/pass-facts";
import { statusAndProblemOf } from "@/lib/db/pass-status";
import type { Assessment } from "@/lib/review/assess";
import { isStale, type PassStatus } from "@/lib/review/pass";
import { findPull, pullAddressSchema, type PullAddress } from "@/lib/services/pulls/find-pull";
import { defineQuery } from "@/lib/services/use-case";

export interface SpaceView {
  id: string;
  workspaceSlug: string;
  pull: PullAddress;
  /** The latest. */
  pass: {
    id: string;
    runId: string;
    number: number;
    status: PassStatus;
    problem: string | null;
    level: string;
    headSha: string;
    stale: boolean;
    walkthrough: string | null;
  };
  /** Null until the pass has been opened. Its verdict counts only once `hasVerdict(pass.status)`. */
  assessment: Assessment | null;
}

/** A review space as it stands, by its id or by its pull request. */
export const getSpace = defineQuery({
  permission: "read",
  input: z.union([z.object({ spaceId: z.string() }), pullAddressSchema]),
  async run(caller, input): Promise<SpaceView> {
    const where = "spaceId" in input ? { id: input.spaceId } : { pullRequestId: (await findPull(caller, input)).id };
    const space = await db().space.findFirst({
      where: { ...where, pullRequest: { repository: { workspaceId: caller.workspaceId } } },
      include: {
        activePass: {
          omit: { plan: true, finalLedger: true },
          include: { run: { select: { status: true, problem: true } } },
        },
        pullRequest: { include: { repository: { include: { workspace: { select: { slug: true } } } } } },
      },
    });
    if (!space?.activePass) {
      const missing =
        "spaceId" in input
          ? "There is no such review space in this workspace."
          : "This pull request has not been reviewed yet.";
      throw new AppError("not_found", missing);
    }
    const { activePass, pullRequest } = space;
    const { id, runId, number, level, headSha, walkthrough } = activePass;
    const { status, problem } = statusAndProblemOf(activePass, activePass.run);
    const { owner, name: repo, workspace } = pullRequest.repository;
    return {
      id: space.id,
      workspaceSlug: workspace.slug,
      pull: { owner, repo, number: pullRequest.number },
      pass: {
        id,
        runId,
        number,
        status,
        problem,
        level,
        headSha,
        walkthrough,
        stale: isStale(activePass, pullRequest),
      },
      // Read after the status, so that a pass which says that it is finished never lacks findings.
      assessment: await loadAssessment(db(), id),
    };
  },
});
