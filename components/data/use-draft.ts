import { useMemo, useSyncExternalStore } from "react";
import { z } from "zod";
import { useViewer } from "@/components/shell/viewer";
import { draftKey, fieldsOf, readDraft, watchDrafts, writeDraft, type Fields } from "./draft-store";
import { hasWorked } from "./request-error";

export interface Draft<Value> {
  /** What the person changed, laid over `initial`. */
  value: Value;
  /** Only the fields that the person changed. */
  changed: Partial<Value>;
  isChanged: boolean;
  /** A function gets the value as it is stored now, which may be newer than this render's. */
  change(fields: Partial<Value> | ((latest: Value) => Partial<Value>)): void;
  discard(): void;
  /**
   * Forgets what is typed now once `saving` has worked, which it has unless it rejects or gives false. What is typed
   * in the meantime stays. Resolves to whether it worked.
   */
  clearAfter(saving: Promise<unknown>): Promise<boolean>;
}

const textsSchema = z.record(z.string(), z.string());

function isSame(one: unknown, other: unknown): boolean {
  return JSON.stringify(one) === JSON.stringify(other);
}

function without(fields: Fields, others: object): Fields {
  const known = new Map(Object.entries(others));
  return Object.fromEntries(Object.entries(fields).filter(([name, value]) => !isSame(value, known.get(name))));
}

function useStored(name: string): [key: string, fields: Fields] {
  const { userId, workspace } = useViewer();
  const key = draftKey(userId, workspace.slug, name);
  const text = useSyncExternalStore(
    watchDrafts,
    () => readDraft(key),
    () => null,
  );
  return [key, useMemo(() => fieldsOf(text), [text])];
}

/**
 * A form's state, which this browser keeps for this person until it is saved or discarded, or they sign out. It is
 * stored in clear: never put a key, token or password in it.
 *
 * @param name says what is being written, within the workspace, such as `finding:ID`
 * @param schema needed unless every field is a string. It must let through whatever can be typed, finished or not
 */
export function useDraft<Value extends Record<string, string>>(name: string, initial: Value): Draft<Value>;
export function useDraft<Value extends object>(
  name: string,
  initial: NoInfer<Value>,
  schema: z.ZodType<Value>,
): Draft<Value>;
export function useDraft(name: string, initial: object, schema: z.ZodType<object> = textsSchema): Draft<object> {
  const [key, stored] = useStored(name);
  const changed = schema.safeParse({ ...initial, ...stored }).success ? without(stored, initial) : {};
  /** Later than this render, when several changes come in one event or a save has ended. */
  const latest = (): Fields => fieldsOf(readDraft(key));
  return {
    value: { ...initial, ...changed },
    changed,
    isChanged: Object.keys(changed).length > 0,
    change(update) {
      const fields: object =
        typeof update === "function" ? update(schema.safeParse({ ...initial, ...latest() }).data ?? initial) : update;
      const merged = { ...latest(), ...fields };
      // A draft that another version of the form wrote must not keep this one from being typed in.
      writeDraft(key, without(schema.safeParse({ ...initial, ...merged }).success ? merged : { ...fields }, initial));
    },
    discard: () => writeDraft(key, {}),
    async clearAfter(saving) {
      const sent = latest();
      const worked = await hasWorked(saving);
      if (worked) writeDraft(key, without(latest(), sent));
      return worked;
    },
  };
}

/** For a field that stays after sending: what is typed while one message is on its way begins the next. */
export function useMessageDraft(name: string): Pick<Draft<{ text: string }>, "value" | "change" | "clearAfter"> {
  const { value, change } = useDraft(name, { text: "" });
  const [key] = useStored(name);
  return {
    value,
    change,
    async clearAfter(sending) {
      const worked = await hasWorked(sending);
      const { text } = fieldsOf(readDraft(key));
      if (worked && typeof text === "string" && text.startsWith(value.text)) {
        change({ text: text.slice(value.text.length).trimStart() });
      }
      return worked;
    },
  };
}
