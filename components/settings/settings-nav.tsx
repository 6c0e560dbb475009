"use client";

import { useSelectedLayoutSegment } from "next/navigation";
import type { ReactNode } from "react";
import { useWorkspace } from "@/components/data/data-provider";
import { settingsHref } from "@/components/links";
import { Link } from "@/components/ui/link";
import { SETTINGS_PAGES } from "./settings-pages";

export function SettingsNav(): ReactNode {
  const workspace = useWorkspace();
  const current = useSelectedLayoutSegment();
  return (
    <nav aria-label="Workspace settings" className="flex shrink-0 flex-wrap gap-0.5 md:w-40 md:flex-col">
      <p className="px-2 pb-1 text-xs font-medium text-muted max-md:hidden">Workspace</p>
      {SETTINGS_PAGES.map(({ page, label, icon: Icon }) => (
        <Link
          key={page}
          href={settingsHref(workspace, page)}
          aria-current={page === current ? "page" : undefined}
          className="flex h-8 items-center gap-2 rounded-md px-2 font-medium text-muted hover:bg-hover hover:text-fg aria-[current]:bg-hover aria-[current]:text-fg"
        >
          <Icon aria-hidden className="size-3.5" />
          {label}
        </Link>
      ))}
    </nav>
  );
}
