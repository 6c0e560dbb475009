import { useQueryState } from "nuqs";
import { useCallback, useMemo, useRef, useState } from "react";

export interface Selection {
  /** The finding that the keys act on. It is kept in the URL. */
  id: string | null;
  /** Whether that finding shows its details. Moving on leaves this as it is. */
  open: boolean;
  /** Grows with every request to bring the selected finding into view, even the same one again. */
  turn: number;
  /** The latest turn came from `toggle`, so the finding is in view already. */
  toggled: boolean;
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
  const [{ turn, toggled }, setTurn] = useState({ turn: 0, toggled: false });
  const focusedTurn = useRef(-1);

  const claimFocus = useCallback((claimed: number) => {
    const free = focusedTurn.current !== claimed;
    focusedTurn.current = claimed;
    return free;
  }, []);

  return useMemo(() => {
    function move(next: string | null, byToggle: boolean): void {
      void setId(next);
      setTurn((last) => ({ turn: last.turn + 1, toggled: byToggle }));
    }
    return {
      id,
      open,
      turn,
      toggled,
      claimFocus,
      select: (next) => move(next, false),
      reveal(next) {
        move(next, false);
        setOpen(true);
      },
      toggle(next) {
        move(next, true);
        setOpen(next !== id || !open);
      },
    };
  }, [id, open, turn, toggled, setId, claimFocus]);
}
