import { z } from "zod";
import { OBJECTION_SIDE, disputeKey } from "./disagreement";
import {
  DISMISS_REASONS,
  findingEditSchema,
  type DismissReason,
  isLive,
  type Author,
  type Filing,
  type Finding,
  type Ledger,
  type Ruling,
} from "./finding";
import { deriveFindings, type Findings } from "./findings";
import { setsRating, withoutRating } from "./rating";

/** One thing that a person does to a review. */
export const triageSchema = z.discriminatedUnion("type", [
  z.object({ type: z.enum(["confirm", "withdraw", "resolve", "dismiss", "reopen"]), findingId: z.string() }),
  // Why a dismissed finding was dismissed. Null takes the reason back.
  z.object({ type: z.literal("explain"), findingId: z.string(), reason: z.enum(DISMISS_REASONS).nullable() }),
  // An edit replaces any earlier one, and null returns the finding to what was filed.
  z.object({ type: z.literal("edit"), findingId: z.string(), edit: findingEditSchema.nullable() }),
  // A null side lets both stand.
  z.object({ type: z.literal("rule"), key: z.string(), sideId: z.string().nullable() }),
  z.object({ type: z.literal("unrule"), key: z.string() }),
]);
export type Triage = z.infer<typeof triageSchema>;

export const STATE_AFTER = { resolve: "resolved", dismiss: "dismissed", reopen: "open" } as const;
const REACHED_BY = { resolved: "resolve", dismissed: "dismiss", open: "reopen" } as const;

export const PERSON_CONFIRMATION = "Confirmed in triage.";

export function isFiledBy({ filings }: Finding, actor: Author): boolean {
  return filings.some(({ author }) => author.id === actor.id);
}

export function isConfirmedBy(finding: Finding, actor: Author): boolean {
  return !isFiledBy(finding, actor) && finding.confirmations.some(({ author }) => author.id === actor.id);
}

/** Null unless a person dismissed the finding itself. A ruling that dismisses one has the objection for its reason. */
export function dismissalOf({ id, filings }: Finding): { reason: DismissReason | null } | null {
  const root = filings.find((filing) => filing.id === id);
  return root?.state === "dismissed" ? { reason: root.dismissReason ?? null } : null;
}

/** Why `actor` may not do this now; null when they may. */
export function refusalOf(triage: Triage, { findings, disagreements }: Findings, actor: Author): string | null {
  if (triage.type === "unrule") return null;
  if (triage.type === "rule") {
    const entry = disagreements.find(({ key }) => key === triage.key);
    if (!entry) return "This disagreement no longer stands: one of its findings was settled or changed.";
    const known = triage.sideId === null || entry.sides.some(({ id }) => id === triage.sideId);
    return known ? null : "That is not one of the two sides of this disagreement.";
  }
  const finding = findings.find(({ id }) => id === triage.findingId);
  if (!finding) return "This finding is not part of the review. It may have been merged into another.";
  if (triage.type === "explain" && !dismissalOf(finding)) return "This finding is not dismissed any more.";
  if (triage.type === "confirm" && isFiledBy(finding, actor)) return "Only someone else can confirm your own finding.";
  if ((triage.type === "confirm" || triage.type === "edit") && !isLive(finding)) {
    return `This finding is ${finding.status}. Reopen it first.`;
  }
  return null;
}

/**
 * The ruling that goes with this step, since it would otherwise go on deciding the finding: siding with an objection
 * dismisses the finding, and siding with the finding confirms it.
 */
export function rulingLiftedBy(triage: Triage, rulings: Ruling[], actor: Author): Ruling | undefined {
  if (triage.type !== "reopen" && triage.type !== "withdraw") return undefined;
  const ruling = rulings.find(({ key }) => key === disputeKey(triage.findingId));
  if (!ruling?.sideId) return undefined;
  const dismisses = ruling.sideId === OBJECTION_SIDE;
  return (triage.type === "reopen" ? dismisses : !dismisses && ruling.by.id === actor.id) ? ruling : undefined;
}

/**
 * The findings whose edited rating ends with this step. An edit lies over any ruling, so taking a side between two
 * ratings would otherwise settle nothing.
 */
export function ratingsLiftedBy(triage: Triage, ledger: Ledger): Finding[] {
  if (triage.type !== "rule" || triage.sideId === null) return [];
  if (!ledger.filings.some(({ edit }) => setsRating(edit))) return [];
  // The level decides only what is up front.
  const { findings, disagreements } = deriveFindings(ledger, "balanced");
  const sides = disagreements.find(({ key, type }) => key === triage.key && type === "rating")?.sides ?? [];
  return findings.filter(
    (finding) => isLive(finding) && setsRating(finding.edit) && sides.some(({ findingId }) => findingId === finding.id),
  );
}

/** The ledger as it will be once the step is stored. */
export function applyTriage(ledger: Ledger, triage: Triage, actor: Author): Ledger {
  const lifted = "key" in triage ? triage.key : rulingLiftedBy(triage, ledger.rulings, actor)?.key;
  const rulings = ledger.rulings.filter(({ key }) => key !== lifted);
  const withFiling = (id: string, change: Partial<Filing>): Ledger => {
    const filings = ledger.filings.map((filing) => (filing.id === id ? changed(filing, change) : filing));
    return { ...ledger, filings, rulings };
  };
  switch (triage.type) {
    case "confirm":
    case "withdraw": {
      const reason = triage.type === "confirm" ? PERSON_CONFIRMATION : "";
      const opinion = { filingId: triage.findingId, author: actor, stance: triage.type, reason };
      return { ...ledger, opinions: [...ledger.opinions, opinion], rulings };
    }
    case "resolve":
    case "dismiss":
    case "reopen":
      return withFiling(triage.findingId, {
        state: STATE_AFTER[triage.type],
        dismissReason: undefined,
        unreviewedFixSha: undefined,
      });
    case "explain":
      return withFiling(triage.findingId, { dismissReason: triage.reason ?? undefined });
    case "edit":
      return withFiling(triage.findingId, { edit: triage.edit });
    case "rule": {
      const rerated = new Set(ratingsLiftedBy(triage, ledger).map(({ id }) => id));
      const filings = ledger.filings.map((filing) =>
        rerated.has(filing.id) ? { ...filing, edit: withoutRating(filing.edit) } : filing,
      );
      return { ...ledger, filings, rulings: [...rulings, { key: triage.key, sideId: triage.sideId, by: actor }] };
    }
    case "unrule":
      return { ...ledger, rulings };
  }
}

/** With no key for what it lacks, so that it equals the copy that the server will send. */
function changed(filing: Filing, change: Partial<Filing>): Filing {
  const { dismissReason, unreviewedFixSha, ...rest } = { ...filing, ...change };
  return { ...rest, ...(dismissReason && { dismissReason }), ...(unreviewedFixSha && { unreviewedFixSha }) };
}

/** The steps that take `triage` back, given the ledger from before it. */
export function undoOf(triage: Triage, ledger: Ledger, actor: Author): Triage[] {
  const { filings, rulings } = ledger;
  const restore = ({ key, sideId }: Ruling): Triage => ({ type: "rule", key, sideId });
  if ("key" in triage) {
    const earlier = rulings.find(({ key }) => key === triage.key);
    const back: Triage = earlier ? restore(earlier) : { type: "unrule", key: triage.key };
    // Putting an earlier ruling back ends an edit as the step itself does.
    const rerated = ratingsLiftedBy(triage.type === "rule" && triage.sideId !== null ? triage : back, ledger);
    return [back, ...rerated.map(({ id, edit }): Triage => ({ type: "edit", findingId: id, edit }))];
  }
  const { findingId } = triage;
  const root = filings.find(({ id }) => id === findingId);
  if (!root) return [];
  const explained = { type: "explain", findingId, reason: root.dismissReason ?? null } as const;
  switch (triage.type) {
    case "explain":
      return [explained];
    case "edit":
      return [{ type: "edit", findingId, edit: root.edit }];
    case "confirm":
      return [{ type: "withdraw", findingId }];
    case "withdraw": {
      const lifted = rulingLiftedBy(triage, rulings, actor);
      return [lifted ? restore(lifted) : { type: "confirm", findingId }];
    }
    default: {
      const lifted = root.state === "open" && rulingLiftedBy({ type: "reopen", findingId }, rulings, actor);
      return [
        { type: REACHED_BY[root.state], findingId },
        ...(explained.reason ? [explained] : []),
        ...(lifted ? [restore(lifted)] : []),
      ];
    }
  }
}
