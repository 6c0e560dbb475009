import { z } from "zod";
import { db } from "@/lib/db/client";
import type { HoldUp, PublicationStatus } from "@/lib/db/generated/client";
import { ownDrafts } from "@/lib/services/comments/drafts";
import { can } from "@/lib/services/permissions";
import { defineQuery } from "@/lib/services/use-case";
import { reachedGitHub } from "./load-earlier";
import type { NextPublication, PublicationRow } from "./pass-publications";
import { loadPublishing } from "./publishing-state";
import { canStop } from "./stop-publishing";

export interface Attempt {
  id: string;
  status: PublicationStatus;
  holdUp: HoldUp | null;
  resumesAt: string | null;
  canStop: boolean;
}

/** The caller's last publication on the pull request. */
export interface OwnAttempt extends Attempt, Delivery {
  withPass: boolean;
  problem: string | null;
}

export interface Delivery {
  id: string;
  url: string | null;
  notices: string[];
}

export interface PublishState {
  /** What this caller may do with the present pass now. Their own review they can send at any time. */
  action: NextPublication["action"] | null;
  /** GitHub lacks only what was left out on purpose. */
  onlyHeldBack: boolean;
  /** Of the present pass, by anyone. */
  latest: Attempt | null;
  /** Why the latest attempt did not publish. */
  problem: string | null;
  /** The newest review of this pass that is on GitHub. */
  delivered: Delivery | null;
  own: OwnAttempt | null;
  draftComments: number;
  /** The pull request's publications whose review is on GitHub. */
  arrivedIds: string[];
}

export const getPublishState = defineQuery({
  permission: "read",
  input: z.object({ pullRequestId: z.string() }),
  async run(caller, target): Promise<PublishState> {
    // One snapshot: the page acts once on how a publication ended, and needs the action that goes with that.
    const { pullRequestId, ofPass, own } = await db().$transaction((tx) => loadPublishing(tx, caller, target), {
      isolationLevel: "RepeatableRead",
    });
    const arrived = await db().publication.findMany({ where: reachedGitHub(pullRequestId), select: { id: true } });
    const { pass, delivered, next } = ofPass ?? {};
    const [latest] = pass?.publications ?? [];
    const [last] = own;
    const mayPublish = can(caller.role, "publish");
    return {
      action: next && mayPublish ? next.action : null,
      onlyHeldBack: next?.because === "held_back",
      latest: latest ? toAttempt(latest, mayPublish) : null,
      problem: pass?.publishProblem ?? null,
      delivered: delivered ? toDelivery(delivered) : null,
      own: last
        ? { ...toAttempt(last, mayPublish), ...toDelivery(last), withPass: last.passId !== null, problem: last.problem }
        : null,
      draftComments: await db().draftComment.count({ where: { ...ownDrafts(caller), pullRequestId } }),
      arrivedIds: arrived.map(({ id }) => id),
    };
  },
});

function toAttempt(publication: PublicationRow, mayPublish: boolean): Attempt {
  const { id, status, holdUp, resumesAt } = publication;
  const stoppable = mayPublish && canStop(publication);
  return { id, status, holdUp, resumesAt: resumesAt?.toISOString() ?? null, canStop: stoppable };
}

function toDelivery({ id, writes: [review], notices }: PublicationRow): Delivery {
  return { id, url: review?.url ?? null, notices };
}
