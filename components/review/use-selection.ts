import { useQueryState } from "nuqs";
import { useCallback, useMemo, useRef, useState } from "react";

export interface Selection {
  /** The finding that the keys act on. It is kept in the URL. */
  id: string | null;
  /** Whether that finding shows its details. Moving on leaves this as it is. */
  open: boolean;
  /** Grows with every request to bring the selected finding into view, even the same one again. */
  turn: number;
  select(id: string | null): void;
  /** Selects and opens. */
  reveal(id: string): void;
  /** What a click on a finding does. */
  toggle(id: string): void;
  /** True once per turn: a row that scrolls out and back in must not take the focus again. */
  claimFocus(turn: number): boolean;
}

export function useSelection(): Selection {
  const [id, setId] = useQueryState("finding");
  const [open, setOpen] = useState(true);
  const [turn, setTurn] = useState(0);
  const focusedTurn = useRef(-1);

  const claimFocus = useCallback((claimed: number) => {
    const free = focusedTurn.current !== claimed;
    focusedTurn.current = claimed;
    return free;
  }, []);

  return useMemo(() => {
    function select(next: string | null): void {
      void setId(next);
      setTurn((count) => count + 1);
    }
    function show(next: string, details: boolean): void {
      select(next);
      setOpen(details);
    }
    return {
      ...{ id, open, turn, select, claimFocus },
      reveal: (next) => show(next, true),
      toggle: (next) => show(next, next !== id || !open),
    };
  }, [id, open, turn, setId, claimFocus]);
}
