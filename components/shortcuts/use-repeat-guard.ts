import { useEffect } from "react";

/** A press that follows another within this time is too quick to be a deliberate response to what the first changed. */
const REFLEX_MS = 400;
/**
 * How far a tap may land from the one before and still count as a repeat. A mouse that has moved at all was aimed
 * again, unless the browser reports a double click.
 */
const FINGER_PX = 16;
const CONTROL = "button, a[href], summary, label, [role^=menuitem], [role=option]";
const MODIFIERS = ["Control", "Meta", "Shift", "Alt"];

interface Press {
  at: number;
  target: Element | null;
  text: string | null | undefined;
}

function pressOf({ timeStamp }: Event, target: Element | null): Press {
  return { at: timeStamp, target, text: target?.textContent };
}

/** Whether a press follows the last one at once, and lands on another control or on the same one with a new label. */
function hitsSuccessor(press: Press, before: Press): boolean {
  return press.at - before.at < REFLEX_MS && (press.target !== before.target || press.text !== before.text);
}

function controlOf({ target }: Event): Element | null {
  return target instanceof Element && !target.closest("[data-repeatable]") ? target.closest(CONTROL) : null;
}

function swallow(event: Event): void {
  event.preventDefault();
  event.stopImmediatePropagation();
}

function guardPointer(options: AddEventListenerOptions): void {
  let last: (Press & { x: number; y: number }) | null = null;
  let isReflex = false;
  let beganOnControl = false;

  function onPointerDown(event: PointerEvent): void {
    const press = { ...pressOf(event, controlOf(event)), x: event.clientX, y: event.clientY };
    // The browser counts no clicks for this event, which opens menus and closes dialogs, nor for taps on every phone.
    const slack = event.pointerType === "mouse" ? 0 : FINGER_PX;
    isReflex = !!last?.target && Math.hypot(press.x - last.x, press.y - last.y) <= slack && hitsSuccessor(press, last);
    if (isReflex) event.stopImmediatePropagation();
    else last = press;
  }

  function onMouse(event: MouseEvent): void {
    if (event.type === "mousedown" && event.detail === 1) beganOnControl = isReflex || controlOf(event) !== null;
    // A click that a key or a screen reader made has a count of zero.
    if (event.detail > 0 && (isReflex || (event.detail > 1 && beganOnControl))) swallow(event);
  }

  addEventListener("pointerdown", onPointerDown, options);
  // A menu item treats releasing the button as a click.
  addEventListener("pointerup", (event) => isReflex && swallow(event), options);
  for (const type of ["mousedown", "click"] as const) addEventListener(type, onMouse, options);
  addEventListener("keydown", () => (last = null), options);
}

function guardKeys(options: AddEventListenerOptions): void {
  let last: Press | null = null;
  const forget = (): null => (last = null);

  function onKey(event: KeyboardEvent): unknown {
    const { key, target } = event;
    if (MODIFIERS.includes(key)) return;
    if (!(target instanceof Element) || event.isComposing) return forget();
    const breaksLine = target instanceof HTMLTextAreaElement && !event.ctrlKey && !event.metaKey;
    const presses = key === "Enter" ? !breaksLine : key === " " && controlOf(event) !== null;
    if (!presses) return forget();
    const press = pressOf(event, target);
    // Two quick Enters are allowed in a menu: that is how its first item is chosen.
    const isReflex = last !== null && hitsSuccessor(press, last) && !target.closest("[role=menu]");
    if (event.repeat || isReflex) swallow(event);
    else last = press;
  }

  addEventListener("keydown", onKey, options);
  for (const type of ["input", "pointerdown"]) addEventListener(type, forget, options);
}

/**
 * One press does one thing. The second click of a double click and a held Enter do nothing, nor does a quick second press
 * on whatever took the first control's place. Letter keys are left alone, so that triage by key is as quick as the
 * person. Controls that are meant to be clicked in a row, such as a zoom, go inside `data-repeatable`.
 */
export function useRepeatGuard(): void {
  useEffect(() => {
    const stop = new AbortController();
    const options = { capture: true, signal: stop.signal };
    guardPointer(options);
    guardKeys(options);
    return () => stop.abort();
  }, []);
}
