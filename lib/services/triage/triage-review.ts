import { z } from "zod";
import { AppError } from "@/lib/app-error";
import { Prisma } from "@/lib/db/generated/client";
import { loadLedger } from "@/lib/db/pass-facts";
import { restoreCodeChanged, setAsideCodeChanged } from "@/lib/db/store/carried-findings";
import type { FindingEdit, Ledger, Place } from "@/lib/review/finding";
import type { Findings } from "@/lib/review/findings";
import { followFindings, withFindings } from "@/lib/review/follow-findings";
import { withoutRating } from "@/lib/review/rating";
import {
  PERSON_CONFIRMATION,
  STATE_AFTER,
  ratingsLiftedBy,
  refusalOf,
  rulingLiftedBy,
  triageSchema,
  type Triage,
} from "@/lib/review/triage";
import { redact } from "@/lib/secrets/redact";
import { recordEvent } from "@/lib/services/events";
import { defineCommand, type Caller } from "@/lib/services/use-case";
import { changeReview, type OpenReview } from "@/lib/services/reviews/change-review";
import { suggestionFor } from "./suggestion-for";

const EVENT_TYPES = {
  confirm: "finding.confirmed",
  withdraw: "finding.confirmation_withdrawn",
  resolve: "finding.resolved",
  dismiss: "finding.dismissed",
  explain: "finding.dismissal_explained",
  reopen: "finding.reopened",
  edit: "finding.edited",
  rule: "disagreement.ruled",
  unrule: "disagreement.ruling_withdrawn",
} as const satisfies Record<Triage["type"], string>;

/** Confirms, resolves, dismisses, reopens, edits and rules. The steps are stored in order, all of them or none. */
export const triageReview = defineCommand({
  permission: "triage",
  input: z.object({
    passId: z.string(),
    steps: z.array(triageSchema).min(1).max(20),
    /** Why, for the audit trail. */
    note: z.string().max(10_000).optional(),
  }),
  async run(caller, { passId, steps, note }): Promise<{ findingIds: string[] }> {
    const take = (review: OpenReview): Promise<Taken> => takeSteps(review, caller, steps, note);
    const { findingIds } = await changeReview(caller, passId, take, ({ ledger }) => ledger);
    return { findingIds };
  },
  subject: ({ passId }, { findingIds }) => ({ sort: "triage", passId, findings: { passId, findingIds } }),
});

interface Taken {
  /** As it stands after the steps. */
  ledger: Ledger;
  /** Those that the steps changed. */
  findingIds: string[];
}

export async function takeSteps(review: OpenReview, caller: Caller, steps: Triage[], note?: string): Promise<Taken> {
  const { tx, passId } = review;
  const derive = followFindings();
  const changedIds = new Set<string>();
  let ledger = await loadLedger(tx, passId);
  for (const step of steps) {
    const current = derive(ledger, review.level);
    const refusal = refusalOf(step, current, review.actor);
    if (refusal) throw new AppError("conflict", refusal);
    await store(review, step, ledger, current);
    const { type, ...data } = step;
    const subjectId = "findingId" in step ? step.findingId : review.spaceId;
    await recordEvent(tx, caller, EVENT_TYPES[type], subjectId, {
      passId,
      ...data,
      note: note && (await redact(note)),
    });
    const ids = "findingId" in step ? [step.findingId] : ratingsLiftedBy(step, ledger).map(({ id }) => id);
    for (const id of ids) changedIds.add(id);
    ledger = withFindings(ledger, await loadLedger(tx, passId, ids)) ?? (await loadLedger(tx, passId));
  }
  return { ledger, findingIds: [...changedIds] };
}

/** The counterpart of `applyTriage`, by which the page shows a step before it is stored. */
async function store(review: OpenReview, triage: Triage, ledger: Ledger, { findings }: Findings): Promise<void> {
  const { tx, passId, spaceId, actor } = review;
  const lifted = "key" in triage ? triage.key : rulingLiftedBy(triage, ledger.rulings, actor)?.key;
  if (lifted !== undefined) await tx.ruling.deleteMany({ where: { spaceId, key: lifted } });

  switch (triage.type) {
    case "confirm":
    case "withdraw": {
      const { findingId, type: stance } = triage;
      const reason = stance === "confirm" ? PERSON_CONFIRMATION : "";
      await tx.opinion.create({ data: { filingId: findingId, passId, actorId: actor.id, stance, reason } });
      return;
    }
    case "resolve":
    case "dismiss":
    case "reopen":
      await tx.filing.update({
        where: { id: triage.findingId },
        data: { state: STATE_AFTER[triage.type], dismissReason: null },
      });
      await (triage.type === "dismiss" ? setAsideCodeChanged : restoreCodeChanged)(tx, passId, triage.findingId);
      return;
    case "explain":
      await tx.filing.update({ where: { id: triage.findingId }, data: { dismissReason: triage.reason } });
      return;
    case "edit": {
      const finding = findings.find(({ id }) => id === triage.findingId);
      const edit = finding && triage.edit ? withFittedSuggestion(triage.edit, finding) : Prisma.DbNull;
      await tx.filing.update({ where: { id: triage.findingId }, data: { edit } });
      return;
    }
    case "rule":
      for (const { id, edit } of ratingsLiftedBy(triage, ledger))
        await tx.filing.update({ where: { id }, data: { edit: withoutRating(edit) ?? Prisma.DbNull } });
      await tx.ruling.create({ data: { spaceId, key: triage.key, sideId: triage.sideId, actorId: actor.id } });
      return;
    case "unrule":
      return;
  }
}

function withFittedSuggestion(edit: FindingEdit, place: Place): FindingEdit {
  if (edit.suggestedCode == null) return edit;
  const suggestedFor = edit.suggestedFor ?? place.originalCode;
  return {
    ...edit,
    suggestedFor,
    suggestedCode: suggestionFor({ ...place, originalCode: suggestedFor }, edit.suggestedCode),
  };
}
