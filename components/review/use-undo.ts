import { useMemo, useRef } from "react";
import { toast } from "sonner";
import { useShortcut } from "@/components/shortcuts/use-shortcut";

const TOAST_ID = "triage";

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
    toast(title, { id: TOAST_ID, description: entry?.subject, action: undefined });
  }
  useShortcut("undoTriage", undoLatest);

  return useMemo(
    () => ({
      undoLatest,
      push(entry) {
        entries.current.push(entry);
        showDismissal(entry.dismissedId ?? null);
        if (entry.dismissedId) return void toast.dismiss(TOAST_ID);
        const onClick = (event: { preventDefault(): void }): void => {
          // Otherwise the toast closes, and takes the next one of the same id with it.
          event.preventDefault();
          undoLatest();
        };
        toast(entry.label, { id: TOAST_ID, description: entry.subject, action: { label: "Undo", onClick } });
      },
      forget(entry) {
        if (entries.current.at(-1) === entry) toast.dismiss(TOAST_ID);
        entries.current = entries.current.filter((other) => other !== entry);
      },
    }),
    [showDismissal],
  );
}
