import { z } from "zod";
import { db } from "@/lib/db/client";
import { lockSpace } from "@/lib/db/pass-facts";
import { storable } from "@/lib/db/storable";
import { draftSchema } from "@/lib/review/publish/draft";
import { planFallback } from "@/lib/review/publish/plan";
import { recordEvent } from "@/lib/services/events";
import { defineCommand } from "@/lib/services/use-case";
import { basisOf } from "./claim";
import { enqueuePublication } from "./outbox";
import { prepare } from "./prepare";
import { loadPassPublications, nothingToPublish, type PassPublications } from "./pass-publications";

export type PublishResult =
  /** `already`: another click or tab was first, and this is its publication. */
  | { status: "started" | "already"; publicationId: string }
  /** Nothing was sent: show the new preview. */
  | { status: "outdated" };

export const publishReview = defineCommand({
  permission: "publish",
  input: z.object({ passId: z.string(), draft: draftSchema.prefault({}), fingerprint: z.string() }),
  subject: ({ passId }) => ({ passId }),
  async run(caller, { passId, draft, fingerprint }): Promise<PublishResult> {
    const loaded = await loadPassPublications(db(), caller, passId);
    const [latest] = loaded.pass.publications;
    if (!loaded.next || (latest?.status === "published" && latest.fingerprint === fingerprint))
      return secondPress(loaded);
    const { number, facts, plan, basis, ...prepared } = await prepare(caller, loaded, loaded.next, draft);
    if (prepared.isEmpty) return secondPress(loaded);
    const fallback = planFallback(facts);

    return db().$transaction(async (tx): Promise<PublishResult> => {
      await lockSpace(tx, loaded.pass.space.id);
      const now = await loadPassPublications(tx, caller, passId);
      if (!now.next) return secondPress(now);
      const unchanged =
        now.pass.publications.length + 1 === number &&
        basisOf(now.next.assessment, now.pass.space.pullRequest) === basis;
      if (!unchanged || prepared.fingerprint !== fingerprint) return { status: "outdated" };

      const { outcome, incomplete } = facts.verdict;

      const { id } = await tx.publication.create({
        data: {
          passId,
          number,
          basis,
          outcome,
          incomplete,
          fallback,
          fingerprint,
          said: storable(prepared.said),
          publishedById: caller.actorId,
          sender: facts.sender,
          heldBackIds: plan.heldBackIds,
          viaToken: caller.token?.name,
        },
        select: { id: true },
      });
      await tx.pass.updateMany({ where: { id: passId }, data: { publishState: "publishing", publishProblem: null } });
      await enqueuePublication(tx, id, plan.writes);
      await recordEvent(tx, caller, "publication.started", id, { passId, outcome, event: plan.event });
      return { status: "started", publicationId: id };
    });
  },
});

export function secondPress({ pass }: PassPublications): { status: "already"; publicationId: string } {
  const [first] = pass.publications;
  const overtaken = pass.publishState === "publishing" || pass.publishState === "completed";
  if (first && overtaken && pass.space.activePassId === pass.id) return { status: "already", publicationId: first.id };
  throw nothingToPublish(pass);
}
