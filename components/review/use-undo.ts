import { useEffect, useMemo, useRef } from "react";
import { toast, type ExternalToast } from "sonner";
import { RequestError } from "@/components/data/request-error";
import { useShortcut } from "@/components/shortcuts/use-shortcut";
import { afterPaint } from "./after-paint";

let toastsClosed = 0;

/** One toast follows the steps. While it closes it would take a new one of the same id with it, so the id moves on. */
function showToast(title: string, options: ExternalToast): void {
  void afterPaint().then(() => toast(title, { ...options, id: `triage-${toastsClosed}`, onAutoClose: dismissToast }));
}

function dismissToast(): void {
  toast.dismiss(`triage-${toastsClosed++}`);
}

function closeToast(): void {
  void afterPaint().then(dismissToast);
}

/** One act of a person, however many things it changed. */
export interface Undoable {
  /** What was done, such as `Dismissed`. */
  label: string;
  subject: string;
  /** The finding to select when it is undone. */
  findingId?: string;
  /** The finding that it dismissed. A dismissal has a bar of its own in place of the toast. */
  dismissedId?: string;
  /**
   * Rejects when the act still stands, as `mutateAsync` does. It may be called on another tab of the pull request, and
   * so must not rest on the state of a component.
   */
  undo(): Promise<unknown>;
}

export interface UndoStack {
  push(entry: Undoable): void;
  undoLatest(): void;
  /** For a step that the server refused, and that needs no undoing. */
  forget(entry: Undoable): void;
}

interface History {
  entries: Undoable[];
  undoing: Set<Undoable>;
  /** The entry that the toast or the bar speaks of. */
  shown?: Undoable;
}

/** By pass. They outlive the components, which every change of tab replaces. */
const histories = new Map<string, History>();

function historyOf(passId: string): History {
  const history = histories.get(passId) ?? { entries: [], undoing: new Set() };
  histories.set(passId, history);
  return history;
}

function remove(history: History, entry: Undoable): void {
  history.entries = history.entries.filter((other) => other !== entry);
}

async function undo(history: History, entry: Undoable): Promise<void> {
  const report = (state: string): void =>
    showToast(`${state}: ${entry.label.toLowerCase()}`, { description: entry.subject, action: undefined });
  history.undoing.add(entry);
  history.shown = entry;
  report("Undoing");
  try {
    await entry.undo();
    remove(history, entry);
    if (history.shown === entry) report("Undone");
  } catch (error) {
    // A refusal would come again, and bar the way to the earlier steps.
    const mayWorkLater = error instanceof RequestError && ["unreachable", "internal"].includes(error.code);
    if (!mayWorkLater) remove(history, entry);
    if (history.shown === entry) report("Could not undo");
  } finally {
    history.undoing.delete(entry);
  }
}

interface UndoView {
  showDismissal(findingId: string | null): void;
  select(findingId: string): void;
}

/** The latest step has a toast, and the undo key goes on back through the earlier ones. */
export function useUndo(passId: string, view: UndoView): UndoStack {
  const latestView = useRef(view);
  useEffect(() => {
    latestView.current = view;
  });

  const stack = useMemo((): UndoStack => {
    function undoLatest(): void {
      const history = historyOf(passId);
      const entry = history.entries.findLast((each) => !history.undoing.has(each));
      if (!entry) return showToast("Nothing to undo", { description: undefined, action: undefined });
      void undo(history, entry);
      if (entry.findingId) latestView.current.select(entry.findingId);
    }
    return {
      undoLatest,
      push(entry) {
        const history = historyOf(passId);
        history.entries.push(entry);
        history.shown = entry;
        latestView.current.showDismissal(entry.dismissedId ?? null);
        if (entry.dismissedId) return closeToast();
        const onClick = (event: { preventDefault(): void }): void => {
          // Otherwise the toast closes, and takes the next one of the same id with it.
          event.preventDefault();
          undoLatest();
        };
        showToast(entry.label, { description: entry.subject, action: { label: "Undo", onClick } });
      },
      forget(entry) {
        const history = historyOf(passId);
        if (history.shown === entry) closeToast();
        remove(history, entry);
      },
    };
  }, [passId]);

  // A held key would go through the whole history.
  useShortcut("undoTriage", ({ repeat }) => repeat || stack.undoLatest());
  // Its button would act on a review that is no longer shown.
  useEffect(() => closeToast, []);
  return stack;
}
