import { db } from "@/lib/db/client";
import { loadPassStatus } from "@/lib/db/pass-status";
import type { PullRequestInfo } from "@/lib/github/types";
import type { Author } from "@/lib/review/finding";
import { isStale, type PassStatus } from "@/lib/review/pass";
import { verdictSchema, type Verdict } from "@/lib/review/verdict";
import { findPull, pullAddressSchema, type PullAddress } from "@/lib/services/pulls/find-pull";
import { defineQuery } from "@/lib/services/use-case";

export interface PullView extends PullRequestInfo, PullAddress {
  id: string;
  /** The latest pass. */
  pass: {
    id: string;
    number: number;
    status: PassStatus;
    /** It has its commits and its plan. */
    opened: boolean;
    stale: boolean;
    verdict: Omit<Verdict, "reasons"> | null;
  } | null;
  /** The caller, as the author of whatever they do here. */
  actor: Author;
}

const briefVerdictSchema = verdictSchema.omit({ reasons: true }).nullable();

/** A pull request as last read from GitHub. */
export const getPull = defineQuery({
  permission: "read",
  input: pullAddressSchema,
  async run(caller, address): Promise<PullView> {
    const { repository, repositoryId: _, space, createdAt, updatedAt, ...pull } = await findPull(caller, address);
    const pass = space?.activePass ?? null;
    return {
      ...pull,
      owner: repository.owner,
      repo: repository.name,
      createdAt: createdAt.toISOString(),
      updatedAt: updatedAt.toISOString(),
      pass: pass && {
        id: pass.id,
        number: pass.number,
        status: await loadPassStatus(db(), pass),
        opened: pass.plan !== null,
        stale: isStale(pass, pull),
        verdict: pass.publishState ? briefVerdictSchema.parse(pass.verdict) : null,
      },
      actor: { id: caller.actorId, kind: "person", name: caller.name },
    };
  },
});
