const PLACEHOLDER = /\{\{([^{}]*)\}\}/g;

/** What a comment can say of the review. */
export const REVIEW_VALUES = ["verdict", "findings", "walkthrough"] as const;

export type Placeholder =
  { of: "input"; name: string } | { of: "step"; name: string } | { of: "review"; name: (typeof REVIEW_VALUES)[number] };

function read(typed: string): Placeholder {
  const written = typed.trim().toLowerCase();
  const name = REVIEW_VALUES.find((value) => value === written);
  if (name) return { of: "review", name };
  return written.startsWith("steps.")
    ? { of: "step", name: written.slice("steps.".length) }
    : { of: "input", name: written.replace(/^inputs\./, "") };
}

export function placeholdersIn(template: string): Placeholder[] {
  return [...template.matchAll(PLACEHOLDER)].map(([, written = ""]) => read(written));
}

/** In one pass, so that a value which looks like a placeholder stays text. */
export function fill(template: string, valueOf: (placeholder: Placeholder) => string): string {
  return template.replace(PLACEHOLDER, (_whole, written: string) => valueOf(read(written)));
}
