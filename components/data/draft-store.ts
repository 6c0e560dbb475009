import { z } from "zod";

const PREFIX = "draft:";
const DRAFT_DAYS = 30;

const storedSchema = z.object({ savedAt: z.number(), fields: z.record(z.string(), z.unknown()) });
type Stored = z.infer<typeof storedSchema>;
export type Fields = Stored["fields"];

const listeners = new Set<() => void>();
/** What the browser would not store, being full or set to keep nothing. It lasts until the page is reloaded. */
const unstored = new Map<string, string | null>();

export function draftKey(userId: string, workspace: string, name: string): string {
  return `${PREFIX}${userId}:${workspace}:${name}`;
}

/** The stored text, which `fieldsOf` reads. It stays the same value for as long as the draft does. */
export function readDraft(key: string): string | null {
  const held = unstored.get(key);
  if (held !== undefined) return held;
  try {
    return localStorage.getItem(key);
  } catch {
    return null;
  }
}

function parse(text: string | null): Stored | undefined {
  try {
    return storedSchema.safeParse(JSON.parse(text ?? "null")).data;
  } catch {
    return undefined;
  }
}

export function fieldsOf(text: string | null): Fields {
  return parse(text)?.fields ?? {};
}

/** No fields remove the draft. */
export function writeDraft(key: string, fields: Fields): void {
  const text = Object.keys(fields).length > 0 ? JSON.stringify({ savedAt: Date.now(), fields }) : null;
  try {
    // First, so that an older text does not come back when the newer one does not fit.
    localStorage.removeItem(key);
    if (text) localStorage.setItem(key, text);
    unstored.delete(key);
  } catch {
    unstored.set(key, text);
  }
  for (const listener of listeners) listener();
}

/** Hears the browser's other tabs too. */
export function watchDrafts(listener: () => void): () => void {
  listeners.add(listener);
  addEventListener("storage", listener);
  return () => {
    listeners.delete(listener);
    removeEventListener("storage", listener);
  };
}

function keysFrom(prefix: string): string[] {
  const keys = [...unstored.keys()];
  try {
    keys.push(...Object.keys(localStorage));
  } catch {
    // The browser is set to keep nothing.
  }
  return keys.filter((key) => key.startsWith(prefix));
}

export function removeDraftsOf(userId: string): void {
  for (const key of keysFrom(`${PREFIX}${userId}:`)) writeDraft(key, {});
}

export function removeOldDrafts(): void {
  const cutoff = Date.now() - DRAFT_DAYS * 24 * 3_600_000;
  for (const key of keysFrom(PREFIX)) {
    if ((parse(readDraft(key))?.savedAt ?? 0) < cutoff) writeDraft(key, {});
  }
}
