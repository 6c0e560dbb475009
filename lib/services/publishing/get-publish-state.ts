import { z } from "zod";
import { db } from "@/lib/db/client";
import type { HoldUp, PublicationStatus } from "@/lib/db/generated/client";
import { can } from "@/lib/services/permissions";
import { defineQuery } from "@/lib/services/use-case";
import { reachedGitHub } from "./load-earlier";
import { loadPassPublications, type NextPublication, type PublicationRow } from "./pass-publications";
import { canStop } from "./stop-publishing";

export interface Attempt {
  id: string;
  status: PublicationStatus;
  holdUp: HoldUp | null;
  resumesAt: string | null;
  canStop: boolean;
}

export interface Delivery {
  id: string;
  url: string | null;
  notices: string[];
}

export interface PublishState {
  /** What this caller may do now. */
  action: NextPublication["action"] | null;
  /** GitHub lacks only what was left out on purpose. */
  onlyHeldBack: boolean;
  latest: Attempt | null;
  /** Why the latest attempt did not publish. */
  problem: string | null;
  /** The newest review of this pass that is on GitHub. */
  delivered: Delivery | null;
  /** The publications of all its passes whose review is on GitHub. */
  arrivedIds: string[];
}

export const getPublishState = defineQuery({
  permission: "read",
  input: z.object({ passId: z.string() }),
  async run(caller, { passId }): Promise<PublishState> {
    // One snapshot: the page acts once on how a publication ended, and needs the action that goes with that.
    const { pass, delivered, next } = await db().$transaction((tx) => loadPassPublications(tx, caller, passId), {
      isolationLevel: "RepeatableRead",
    });
    const arrived = await db().publication.findMany({ where: reachedGitHub(pass.space.id), select: { id: true } });
    const [latest] = pass.publications;
    const mayPublish = can(caller.role, "publish");
    return {
      action: next && mayPublish ? next.action : null,
      onlyHeldBack: next?.because === "held_back",
      latest: latest ? toAttempt(latest, mayPublish) : null,
      problem: pass.publishProblem,
      delivered: delivered && toDelivery(delivered),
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
