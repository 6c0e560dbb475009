"use client";

import { useState, type ReactNode } from "react";

const PAGE = 50;

interface PagedProps<Item> {
  items: Item[];
  /** How many show at first. */
  first: number;
  className?: string;
  /** Renders one `<li>`. */
  children(item: Item): ReactNode;
}

/** A list that shows its first items and hides the rest, so that an unusually long one does not fill the page. */
export function Paged<Item>({ items, first, className, children }: PagedProps<Item>): ReactNode {
  const [limit, setLimit] = useState(first);
  const hidden = items.length - limit;
  return (
    <ul className={className}>
      {items.slice(0, limit).map(children)}
      {hidden > 0 && (
        <li>
          <button type="button" onClick={() => setLimit(limit + PAGE)} className="link my-1 text-xs text-muted">
            Show {hidden > PAGE ? `${PAGE} of ` : ""}
            {hidden.toLocaleString("en-US")} more
          </button>
        </li>
      )}
    </ul>
  );
}
