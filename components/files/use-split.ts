import { useState } from "react";

const STORAGE_KEY = "diff-style";

/** Remembered in this browser. Only for a component that the server never renders. */
export function useSplit(): [boolean, (split: boolean) => void] {
  const [split, setSplit] = useState(() => localStorage.getItem(STORAGE_KEY) === "split");
  return [
    split,
    (next) => {
      localStorage.setItem(STORAGE_KEY, next ? "split" : "unified");
      setSplit(next);
    },
  ];
}
