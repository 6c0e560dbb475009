import { priorityRank, type FindingEdit, type Rating } from "./finding";

const BLOCKING_CONFIDENCE = 0.7;

/** Whether this rating blocks, unless its finding is disputed. */
export function canBlock({ kind, priority, confidence }: Rating): boolean {
  return priority === "P0" && confidence >= BLOCKING_CONFIDENCE && kind !== "question" && kind !== "ticket";
}

/** Sorts by effect on the verdict, then by priority, then by confidence. */
export function strictestFirst(a: Rating, b: Rating): number {
  return (
    Number(canBlock(b)) - Number(canBlock(a)) ||
    priorityRank(a.priority) - priorityRank(b.priority) ||
    b.confidence - a.confidence
  );
}

export function setsRating(edit: FindingEdit | null): boolean {
  return (edit?.priority ?? edit?.kind ?? edit?.confidence) !== undefined;
}

/** What is left of an edit when its rating ends. */
export function withoutRating(edit: FindingEdit | null): FindingEdit | null {
  const { kind, priority, confidence, ...wording } = edit ?? {};
  return Object.keys(wording).length > 0 ? wording : null;
}
