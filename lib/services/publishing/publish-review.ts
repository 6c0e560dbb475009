import { isDeepStrictEqual } from "node:util";
import { z } from "zod";
import { AppError } from "@/lib/app-error";
import { db, type Transaction } from "@/lib/db/client";
import { storable } from "@/lib/db/storable";
import { draftSchema, type Draft } from "@/lib/review/publish/draft";
import { planFallback } from "@/lib/review/publish/plan";
import { recordEvent } from "@/lib/services/events";
import { defineCommand, type Caller } from "@/lib/services/use-case";
import { basisOf } from "./claim";
import { loadEarlier } from "./load-earlier";
import { enqueuePublication } from "./outbox";
import { nothingToPublish, type PassPublications } from "./pass-publications";
import { prepare, type Prepared } from "./prepare";
import { lockPublishing } from "./publication";
import { carriedBy, loadPublishing, withTarget, type Publishing } from "./publishing-state";

export type PublishResult =
  /** `already`: another click or tab was first, and this is its publication. */
  | { status: "started" | "already"; publicationId: string }
  /** Nothing was sent: show the new preview. */
  | { status: "outdated" };

export const publishReview = defineCommand({
  permission: "publish",
  input: withTarget({
    draft: draftSchema.prefault({}),
    fingerprint: z.string(),
    /** The preview's objections that the person approves in spite of. */
    acknowledged: z.array(z.string()).default([]),
  }),
  subject: ({ draft, fingerprint, acknowledged, ...target }) => target,
  async run(caller, { draft, fingerprint, acknowledged, ...target }): Promise<PublishResult> {
    const before = await loadPublishing(db(), caller, target);
    if ("passId" in target && before.ofPass && !carriedBy(before, draft)) return secondPress(before.ofPass);
    const pressed = samePress(before, fingerprint);
    if (pressed) return pressed;

    const prepared = await prepare(caller, before, draft);
    const isPreviewed = prepared.fingerprint === fingerprint;
    if (isPreviewed && !prepared.isEmpty) requireSendable(prepared, acknowledged);

    return db().$transaction(async (tx): Promise<PublishResult> => {
      await lockPublishing(tx, before.pullRequestId);
      const now = await loadPublishing(tx, caller, target);
      const pressedMeanwhile = samePress(now, fingerprint);
      if (pressedMeanwhile) return pressedMeanwhile;

      // Someone else's publication of the pass stands in for this one only if the person adds nothing of their own.
      const { signed, note, comments } = prepared.facts;
      const addsOwn = signed || note.trim() !== "" || comments.length > 0;
      const standIn = !addsOwn && (prepared.isEmpty || !now.ofPass?.next) && now.ofPass && overtakenBy(now.ofPass);
      if (standIn) return standIn;
      if (!isPreviewed || !stillHolds(prepared, before, now, draft)) return { status: "outdated" };
      if (await threadsHaveMoved(tx, before.pullRequestId, prepared)) return { status: "outdated" };
      if (prepared.isEmpty) throw new AppError("invalid", "This review says nothing. Write a message or a comment.");
      // Its comments are drafts until GitHub has them, so they would go twice.
      if (now.own[0]?.status === "sending")
        throw new AppError("conflict", "Your last review is still being published. Wait for it, or stop it.");
      return { status: "started", publicationId: await start(tx, caller, before.pullRequestId, prepared) };
    });
  },
});

function samePress({ own: [last] }: Publishing, fingerprint: string): PublishResult | null {
  const counts = last?.fingerprint === fingerprint && (last.status === "sending" || last.status === "published");
  return counts ? { status: "already", publicationId: last.id } : null;
}

function requireSendable({ identity, pendingUrl, objections }: Prepared, acknowledged: string[]): void {
  if (pendingUrl) {
    throw new AppError(
      "conflict",
      `${identity.login} has a pending review on GitHub, which allows no other beside it. Submit or discard it there first: ${pendingUrl}`,
    );
  }
  const open = objections.filter((objection) => !acknowledged.includes(objection));
  if (open.length > 0) throw new AppError("conflict", `Confirm that you approve all the same. ${open.join(" ")}`);
}

/** A colleague's publication changes nothing for a review that carries no pass. */
function stillHolds({ pass, basis, number }: Prepared, before: Publishing, now: Publishing, draft: Draft): boolean {
  if (now.own.length !== before.own.length) return false;
  if (!pass) return true;
  const carried = carriedBy(now, draft);
  return (
    carried?.pass.id === pass.pass.id &&
    carried.pass.publications.length + 1 === number &&
    basisOf(carried.next.assessment, carried.pass.space.pullRequest) === basis
  );
}

/** The workspace's policy may have planned the same replies meanwhile. */
async function threadsHaveMoved(tx: Transaction, pullRequestId: string, { pass, plan }: Prepared): Promise<boolean> {
  if (!pass || !plan.writes.some((write) => "thread" in write)) return false;
  return !isDeepStrictEqual((await loadEarlier(tx, pullRequestId)).keys, pass.facts.earlier.keys);
}

async function start(tx: Transaction, caller: Caller, pullRequestId: string, prepared: Prepared): Promise<string> {
  const { number, basis, fingerprint, facts, pass, plan, objections } = prepared;
  const passId = pass?.pass.id;
  const { outcome, incomplete = false } = pass?.facts.verdict ?? {};
  const { id } = await tx.publication.create({
    data: {
      pullRequestId,
      passId,
      number,
      basis,
      outcome,
      incomplete,
      fingerprint,
      fallback: planFallback(facts),
      said: pass ? storable(pass.said) : undefined,
      publishedById: caller.actorId,
      sender: facts.sender,
      signed: facts.signed,
      heldBackIds: plan.heldBackIds,
      viaToken: caller.token?.name,
    },
    select: { id: true },
  });
  if (passId)
    await tx.pass.updateMany({ where: { id: passId }, data: { publishState: "publishing", publishProblem: null } });
  await enqueuePublication(tx, id, plan.writes);
  await recordEvent(tx, caller, "publication.started", id, {
    ...(passId ? { passId, outcome } : { pullRequestId }),
    ...(facts.signed && { login: facts.sender, reason: objections.join(" ") }),
    event: plan.event,
  });
  return id;
}

type Already = { status: "already"; publicationId: string };

function overtakenBy({ pass }: PassPublications): Already | null {
  const [first] = pass.publications;
  const overtaken = pass.publishState === "publishing" || pass.publishState === "completed";
  return first && overtaken && pass.space.activePassId === pass.id
    ? { status: "already", publicationId: first.id }
    : null;
}

export function secondPress(ofPass: PassPublications): Already {
  const already = overtakenBy(ofPass);
  if (!already) throw nothingToPublish(ofPass.pass);
  return already;
}
