/** Whether clients write a value or read it. */
export type Direction = "sent" | "received";

/** What a change does to the values that are allowed. */
export type Effect = "narrows" | "widens" | "breaks" | "harmless";

/** The end of a sentence, such as "is now required". The caller adds the subject. */
export interface Difference {
  text: string;
  effect: Effect;
  detail?: string;
}

/** A change breaks clients when they may send fewer values, or can receive more. */
export function isBreaking(effect: Effect, direction: Direction): boolean {
  return effect === "breaks" || effect === (direction === "sent" ? "narrows" : "widens");
}

export function requiredDifference(before: boolean, after: boolean): Difference[] {
  if (before === after) return [];
  return [after ? { text: "is now required", effect: "narrows" } : { text: "is now optional", effect: "widens" }];
}

export function deprecatedDifference(before: boolean, after: boolean): Difference[] {
  return before === after
    ? []
    : [{ text: after ? "is now deprecated" : "is no longer deprecated", effect: "harmless" }];
}

export function addition(required: boolean, direction: Direction): Difference {
  return required && direction === "sent"
    ? { text: "was added, and is required", effect: "breaks" }
    : { text: "was added", effect: "harmless" };
}

export const REMOVAL: Difference = { text: "was removed", effect: "breaks" };

/** @param includes whether the first allows all that the second does */
export function effectOf(before: string, after: string, includes: (wide: string, narrow: string) => boolean): Effect {
  if (includes(after, before)) return "widens";
  return includes(before, after) ? "narrows" : "breaks";
}
