import { useEffect } from "react";
import { toast } from "sonner";

const NOTICE = { id: "typing-guard", description: "Press Esc to use the shortcuts again." };

/**
 * Someone else's change can remove a field in mid-word. The rest of the word must not run as shortcuts, so letters do
 * nothing until the person clicks, or presses Escape, Tab or a chord.
 */
export function useTypingGuard(): void {
  useEffect(() => {
    /** The field that took the latest key. */
    let field: EventTarget | null = null;
    const isGone = (): boolean => field instanceof Node && !field.isConnected;

    function release(): void {
      if (isGone()) toast.dismiss(NOTICE.id);
      field = null;
    }

    function onKey(event: KeyboardEvent): void {
      const { key, ctrlKey, metaKey } = event;
      // A field that was drawn anew may have got the focus back.
      if (event.target instanceof HTMLTextAreaElement) return release();
      if (!isGone() || ctrlKey || metaKey || key === "Escape" || key === "Tab") return release();
      if (key.length > 1 && key !== "Enter") return;
      event.preventDefault();
      toast("The field that you were typing in has closed", NOTICE);
    }

    const stop = new AbortController();
    const options = { capture: true, signal: stop.signal };
    addEventListener("beforeinput", ({ target }) => (field = target), options);
    addEventListener("keydown", onKey, options);
    addEventListener("pointerdown", release, options);
    return () => stop.abort();
  }, []);
}
