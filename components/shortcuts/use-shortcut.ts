"use client";

import { useHotkeys } from "react-hotkeys-hook";
import { SHORTCUTS, type ShortcutId } from "./shortcuts";

interface ShortcutOptions {
  enabled?: boolean;
  /** Also fires in a text field. For chords such as `mod+enter`. */
  whileTyping?: boolean;
  /** Also fires while a dialog or menu is open. For that dialog's own keys. */
  inDialog?: boolean;
  /** Also fires while another page loads. Other keys wait: one that changed the URL would cancel the navigation. */
  whileLeaving?: boolean;
}

const OVERLAY = ":is([role=dialog], [role=alertdialog], [role=menu])[data-state=open]";
const ANSWERS_ENTER = "a[href], button, summary";

export function useShortcut(
  id: ShortcutId,
  handler: (event: KeyboardEvent) => void,
  { enabled = true, whileTyping = false, inDialog = false, whileLeaving = false }: ShortcutOptions = {},
): void {
  const keys: readonly string[] = SHORTCUTS[id].keys;
  // Which modifiers produce a symbol or a digit depends on the keyboard's layout.
  const isSymbol = keys.every((key) => /^[^a-z]$/.test(key));

  useHotkeys(
    keys,
    (event) => {
      if (event.defaultPrevented || (!inDialog && document.querySelector(OVERLAY))) return;
      if (!whileLeaving && document.querySelector("[data-leaving]")) return;
      if (isSymbol ? isChord(event) : pressesFocusedControl(event)) return;
      event.preventDefault();
      handler(event);
    },
    {
      enabled,
      useKey: true,
      ignoreModifiers: isSymbol,
      enableOnFormTags: whileTyping || ["radio"],
      // Capture the key before the focused control does: a checkbox cancels Enter, even with a modifier.
      eventListenerOptions: whileTyping,
    },
  );
}

/** Windows reports AltGr as Ctrl with Alt. */
function isChord({ metaKey, ctrlKey, altKey }: KeyboardEvent): boolean {
  return metaKey || (ctrlKey && !altKey);
}

function pressesFocusedControl(event: KeyboardEvent): boolean {
  const { key, target } = event;
  return key === "Enter" && !isChord(event) && target instanceof Element && target.matches(ANSWERS_ENTER);
}
