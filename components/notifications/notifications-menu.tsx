"use client";

import { Bell, BellRing, CheckCheck, CircleAlert, CircleDashed, CircleDot } from "lucide-react";
import type { ReactNode } from "react";
import { useWorkspace } from "@/components/data/data-provider";
import { useCommand } from "@/components/data/use-command";
import { pullHref } from "@/components/links";
import { Badge } from "@/components/ui/badge";
import { Link } from "@/components/ui/link";
import { Menu, MenuItem, MenuLabel, MenuSeparator } from "@/components/ui/menu";
import { subjectOf, useNews } from "./use-news";
import { usePermission } from "./use-permission";
import { useTitleCount } from "./use-title-count";

const MARKS = {
  ready: <CircleDot aria-hidden className="text-accent!" />,
  incomplete: <CircleDashed aria-hidden className="text-warning!" />,
  failed: <CircleAlert aria-hidden className="text-danger!" />,
};

export function NotificationsMenu({ className }: { className: string }): ReactNode {
  const workspace = useWorkspace();
  const all = useNews();
  const markSeen = useCommand("markSeen");
  const { permission, ask } = usePermission();
  useTitleCount(all.length);
  const trigger = (
    <button
      type="button"
      aria-label={all.length > 0 ? `Notifications: ${all.length} new` : "Notifications"}
      className={className}
    >
      <Bell aria-hidden className="size-4 shrink-0" />
      <span className="max-lg:hidden">Notifications</span>
      {all.length > 0 && (
        <Badge tone="info" className="ml-auto">
          {all.length}
        </Badge>
      )}
    </button>
  );
  return (
    <Menu trigger={trigger} align="start" className="w-80">
      <MenuLabel>Reviews that you asked for</MenuLabel>
      {all.length === 0 && <MenuItem disabled>Nothing new</MenuItem>}
      {all.map((news) => (
        <MenuItem key={news.passId} asChild className="h-auto py-1.5">
          <Link href={pullHref(workspace, news.pull, "review")}>
            {MARKS[news.state]}
            <span className="min-w-0">
              <span className="block font-medium">{news.headline}</span>{" "}
              <span className="block truncate text-xs/5 text-muted">{subjectOf(news)}</span>
            </span>
          </Link>
        </MenuItem>
      ))}
      {(all.length > 0 || permission === "default") && <MenuSeparator />}
      {all.length > 0 && (
        <MenuItem icon={CheckCheck} onSelect={() => markSeen.mutate({ passIds: all.map(({ passId }) => passId) })}>
          Mark all as seen
        </MenuItem>
      )}
      {permission === "default" && (
        <MenuItem icon={BellRing} onSelect={ask}>
          Turn on browser notifications
        </MenuItem>
      )}
    </Menu>
  );
}
