import { useEffect } from "react";

/** Keeps a count before the page's title, which Next writes anew at each navigation. */
export function useTitleCount(count: number): void {
  useEffect(() => {
    if (count === 0) return;
    const prefix = `(${count}) `;
    function apply(): void {
      if (document.title && !document.title.startsWith(prefix)) document.title = prefix + document.title;
    }
    const observer = new MutationObserver(apply);
    observer.observe(document.head, { subtree: true, childList: true, characterData: true });
    apply();
    return () => {
      observer.disconnect();
      if (document.title.startsWith(prefix)) document.title = document.title.slice(prefix.length);
    };
  }, [count]);
}
