import { useEffect, useState } from "react";
import { useShortcut } from "@/components/shortcuts/use-shortcut";
import { doubleClickedName, selectedName, type NameAt } from "./names";

export type PanelTab = "name" | "ask";

export interface CodePanelState {
  /** Null while it is closed. Each new object is a new request. */
  shown: { tab: PanelTab; takesFocus: boolean } | null;
  sought: NameAt | null;
  show(tab: PanelTab, takesFocus: boolean): void;
  seek(sought: NameAt): void;
  close(): void;
}

/** What the panel beside the diff shows, and the keys and the double click that open it. */
export function useCodePanel(): CodePanelState {
  const [shown, setShown] = useState<CodePanelState["shown"]>(null);
  const [sought, seek] = useState<NameAt | null>(null);
  const show = (tab: PanelTab, takesFocus: boolean): void => setShown({ tab, takesFocus });

  useShortcut("askAboutLines", () => show("ask", true));
  useShortcut("lookUpName", () => {
    const name = selectedName();
    if (name && name !== sought?.name) seek({ name, side: "head" });
    show("name", true);
  });
  useEffect(() => {
    function lookUp(event: Event): void {
      const clicked = doubleClickedName(event);
      if (!clicked) return;
      seek(clicked);
      // The name stays selected, since it may be wanted for copying.
      setShown({ tab: "name", takesFocus: false });
    }
    document.addEventListener("dblclick", lookUp);
    return () => document.removeEventListener("dblclick", lookUp);
  }, []);

  return { shown, sought, show, seek, close: () => setShown(null) };
}
