import { groupBy } from "@/lib/util/collections";
import {
  overlaps,
  priorityRank,
  type Author,
  type Endorsement,
  type Filing,
  type Finding,
  type Priority,
  type Rating,
  type Ruling,
} from "./finding";
import { strictestFirst } from "./rating";

export interface DisagreementSide {
  /** What a ruling names to take this side. */
  id: string;
  findingId: string;
  author: Author;
  /** Null for an objection. */
  rating: Rating | null;
  title: string | null;
  text: string;
}

export interface Disagreement {
  key: string;
  /** `rating`: two reviewers, or a reviewer and a checker, rate the same lines far apart. `dispute`: a peer refuted a P0 or P1. */
  type: "rating" | "dispute";
  path: string | null;
  line: number | null;
  /** The stricter side first. */
  sides: [DisagreementSide, DisagreementSide];
  ruling: Ruling | null;
  /** A person has edited the rating of one of its findings since a side was taken, and that edit stands. */
  editedSince: boolean;
}

export interface Clash {
  key: string;
  stricter: Filing;
  milder: Filing;
}

export const FINDING_SIDE = "finding";
export const OBJECTION_SIDE = "objection";

export const OFFER_SIDE = "offer";

export function disputeKey(findingId: string): string {
  return `dispute:${findingId}`;
}

/** Every pair of the given filings that disagree. */
export function findClashes(filings: Filing[]): Clash[] {
  const clashes: Clash[] = [];
  for (const onFile of groupBy(filings, ({ path }) => path).values()) {
    onFile.sort((a, b) => strictestFirst(a, b) || (a.id < b.id ? -1 : 1));
    onFile.forEach((milder, index) => {
      for (const stricter of onFile.slice(0, index).filter((other) => disagree(other, milder))) {
        clashes.push({ key: `rating:${[stricter.id, milder.id].sort().join(":")}`, stricter, milder });
      }
    });
  }
  return clashes;
}

function disagree(a: Filing, b: Filing): boolean {
  if (a.author.id === b.author.id || !overlaps(a, b)) return false;
  const kinds = [a.kind, b.kind];
  const bugAgainstSuggestion = kinds.includes("bug") && kinds.includes("suggestion");
  return bugAgainstSuggestion || areFarApart(a.priority, b.priority);
}

export function areFarApart(a: Priority, b: Priority): boolean {
  return Math.abs(priorityRank(a) - priorityRank(b)) >= 2;
}

export function ratingEntry({ key, stricter, milder }: Clash, ruling: Ruling | null, isEdited: boolean): Disagreement {
  const sides: Disagreement["sides"] = [filingSide(stricter), filingSide(milder)];
  // Taking a side ends such an edit, so one that stands came later.
  const editedSince = isEdited && ruling?.sideId != null;
  return { key, type: "rating", path: stricter.path, line: stricter.lines?.start ?? null, sides, ruling, editedSince };
}

function filingSide({ id, mergedInto, author, kind, priority, confidence, title, body }: Filing): DisagreementSide {
  return { id, findingId: mergedInto ?? id, author, rating: { kind, priority, confidence }, title, text: body };
}

/**
 * A checker's priority against the finding's, where the two are far apart.
 *
 * @param filed the filing that the finding is shown as
 */
export function offerEntry(
  filed: Filing,
  { author, priority, reason }: Endorsement,
  rulingByKey: Map<string, Ruling>,
  isEdited: boolean,
): Disagreement | null {
  if (priority === undefined || !areFarApart(priority, filed.priority)) return null;
  const key = `offer:${filed.mergedInto ?? filed.id}:${author.id}`;
  const offer = { ...filed, id: OFFER_SIDE, mergedInto: filed.mergedInto ?? filed.id, author, priority, body: reason };
  const [stricter, milder] = strictestFirst(offer, filed) < 0 ? [offer, filed] : [filed, offer];
  return ratingEntry({ key, stricter, milder }, rulingByKey.get(key) ?? null, isEdited);
}

export function disputeEntry(finding: Finding, ruling: Ruling | null): Disagreement | null {
  const { id, author, kind, priority, confidence, title, body, path, lines, disputes } = finding;
  const [objection] = disputes;
  if (!objection) return null;
  const sides: Disagreement["sides"] = [
    { id: FINDING_SIDE, findingId: id, author, rating: { kind, priority, confidence }, title, text: body },
    { id: OBJECTION_SIDE, findingId: id, author: objection.author, rating: null, title: null, text: objection.reason },
  ];
  return { key: disputeKey(id), type: "dispute", path, line: lines?.start ?? null, sides, ruling, editedSince: false };
}
