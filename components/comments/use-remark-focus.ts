import { useLayoutEffect, useRef, type RefObject } from "react";

/** The viewer may take this many frames to scroll to a line and draw it. */
const PATIENCE_FRAMES = 30;

const mounted = new Map<string, HTMLElement>();
let latestRequest = 0;
/** Where the focus was in a remark that the viewer has taken off the page. */
let dropped: { key: string; field: number; range: [number, number] | null } | null = null;

function fieldsOf(remark: HTMLElement): HTMLTextAreaElement[] {
  return [...remark.querySelectorAll("textarea")];
}

/**
 * Gives a remark the focus as soon as it is on the page.
 *
 * @param ofField whether a box starts typing. Otherwise the shortcuts go on working
 */
export function requestFocus(key: string, { ofField = true } = {}): void {
  const request = ++latestRequest;
  dropped = null;
  let frames = 0;
  const attempt = (): void => {
    if (request !== latestRequest) return;
    if (!focus(key, ofField ? 0 : -1) && ++frames < PATIENCE_FRAMES) requestAnimationFrame(attempt);
  };
  // After the render that the same event causes, and before the next key could run as a shortcut.
  queueMicrotask(() => queueMicrotask(attempt));
}

/** False unless the remark has that field. Field -1 is a thread's header, or else the remark itself. */
function focus(key: string, field: number): boolean {
  const remark = mounted.get(key);
  if (!remark) return false;
  const target =
    field >= 0 ? fieldsOf(remark)[field] : (remark.querySelector<HTMLElement>("[data-thread] button") ?? remark);
  target?.focus({ preventScroll: true });
  return document.activeElement === target;
}

/**
 * The viewer mounts a remark anew when it scrolls back into view, or another above it comes or goes. This gives it back
 * the focus and the caret, unless something else has taken them.
 */
export function useRemarkFocus(key: string): RefObject<HTMLDivElement | null> {
  const ref = useRef<HTMLDivElement>(null);
  useLayoutEffect(() => {
    const remark = ref.current;
    if (!remark) return;
    mounted.set(key, remark);
    if (dropped?.key === key && document.activeElement === document.body) {
      const { field, range } = dropped;
      if (focus(key, field) && range) fieldsOf(remark)[field]?.setSelectionRange(...range);
      dropped = null;
    }
    return () => {
      if (mounted.get(key) === remark) mounted.delete(key);
      if (!remark.contains(document.activeElement)) return;
      const fields = fieldsOf(remark);
      const field = fields.findIndex((each) => each === document.activeElement);
      const typed = fields[field];
      dropped = { key, field, range: typed ? [typed.selectionStart, typed.selectionEnd] : null };
    };
  }, [key]);
  return ref;
}
