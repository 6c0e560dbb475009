import { useImperativeHandle, useLayoutEffect, useRef, useSyncExternalStore, type Ref, type RefObject } from "react";

type TextField = HTMLInputElement | HTMLTextAreaElement;

const subscribeToNothing = (): (() => void) => () => {};

/**
 * A field takes text as soon as its HTML is there, but React hears of none before it has hydrated, and its next render
 * would wipe it. This tells React. Give the field the ref that it returns.
 */
export function useEarlyText<Field extends TextField>(outer: Ref<Field> | undefined): RefObject<Field | null> {
  const ref = useRef<Field>(null);
  useImperativeHandle(outer, () => ref.current as Field, []);
  const isHydrating = useSyncExternalStore(
    subscribeToNothing,
    () => false,
    () => true,
  );
  useLayoutEffect(() => {
    const field = ref.current;
    if (!isHydrating || !field || field.value === field.defaultValue) return;
    const { value, selectionStart, selectionEnd } = field;
    // Outside this commit, so that each field's handler sees the state that the one before it left.
    queueMicrotask(() => {
      // React reports a change only where the value differs from the one last set through the element's own setter.
      field.value = field.defaultValue;
      Reflect.set(Object.getPrototypeOf(field), "value", value, field);
      field.dispatchEvent(new Event("input", { bubbles: true }));
      if (selectionStart !== null) field.setSelectionRange(selectionStart, selectionEnd);
    });
  }, [isHydrating]);
  return ref;
}
