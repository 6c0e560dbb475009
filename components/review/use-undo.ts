import { useEffect, useMemo, useRef } from "react";
import { toast, type ExternalToast } from "sonner";
import { useShortcut } from "@/components/shortcuts/use-shortcut";

let toastsClosed = 0;

/** One toast follows the steps. While it closes it would take a new one of the same id with it, so the id moves on. */
function showToast(title: string, options: ExternalToast): void {
  toast(title, { ...options, id: `triage-${toastsClosed}`, onAutoClose: closeToast });
}

function closeToast(): void {
  toast.dismiss(`triage-${toastsClosed++}`);
}

export interface Undoable {
  /** What was done, such as `Dismissed`. */
  label: string;
  subject: string;
  /** The finding that it dismissed. A dismissal has a bar of its own in place of the toast. */
  dismissedId?: string;
  undo(): void;
}

export interface UndoStack {
  push(entry: Undoable): void;
  undoLatest(): void;
  /** For a step that the server refused, and that needs no undoing. */
  forget(entry: Undoable): void;
}

/** The latest step has a toast, and the undo key goes on back through the earlier ones. */
export function useUndo(showDismissal: (findingId: string | null) => void): UndoStack {
  const entries = useRef<Undoable[]>([]);

  function undoLatest(): void {
    const entry = entries.current.pop();
    entry?.undo();
    const title = entry ? `Undone: ${entry.label.toLowerCase()}` : "Nothing to undo";
    showToast(title, { description: entry?.subject, action: undefined });
  }
  useShortcut("undoTriage", undoLatest);
  // Its button would act on a review that is no longer shown.
  useEffect(() => closeToast, []);

  return useMemo(
    () => ({
      undoLatest,
      push(entry) {
        entries.current.push(entry);
        showDismissal(entry.dismissedId ?? null);
        if (entry.dismissedId) return closeToast();
        const onClick = (event: { preventDefault(): void }): void => {
          // Otherwise the toast closes, and takes the next one of the same id with it.
          event.preventDefault();
          undoLatest();
        };
        showToast(entry.label, { description: entry.subject, action: { label: "Undo", onClick } });
      },
      forget(entry) {
        if (entries.current.at(-1) === entry) closeToast();
        entries.current = entries.current.filter((other) => other !== entry);
      },
    }),
    [showDismissal],
  );
}
