"use client";

import { usePathname } from "next/navigation";
import type { ReactNode } from "react";
import { cn } from "./cn";
import { Link } from "./link";

interface Tab {
  href: string;
  label: ReactNode;
}

/** Tabs that are pages: the current one is the link to the current path. */
export function Tabs({ label, tabs, className }: { label: string; tabs: Tab[]; className?: string }): ReactNode {
  const path = usePathname().toLowerCase();
  return (
    <nav
      aria-label={label}
      className={cn("flex gap-5 overflow-x-auto shadow-[inset_0_-1px_var(--color-line)]", className)}
    >
      {tabs.map((tab) => (
        <Link
          key={tab.href}
          href={tab.href}
          aria-current={tab.href.split("?")[0]?.toLowerCase() === path ? "page" : undefined}
          className="flex h-10 shrink-0 items-center border-y-2 border-transparent font-medium text-muted -outline-offset-2 hover:text-fg aria-[current]:border-b-fg aria-[current]:text-fg"
        >
          {tab.label}
        </Link>
      ))}
    </nav>
  );
}
