"use client";

import type { ReactNode } from "react";
import { useWorkspace } from "@/components/data/data-provider";
import { pullHref, settingsHref, type SettingsPage } from "@/components/links";
import { SETTINGS_PAGES } from "@/components/settings/settings-pages";
import { Link } from "@/components/ui/link";
import { RelativeTime } from "@/components/ui/relative-time";
import type { AuditEntry } from "@/lib/services/audit/get-audit-log";

const PAGE_OF_SUBJECT: Record<string, SettingsPage> = {
  agent: "agents",
  chat: "notifications",
  connection: "connections",
  invitation: "members",
  member: "members",
  policy: "general",
  prices: "prices",
  repository: "repositories",
  sign_in: "members",
  workspace: "general",
};

export function AuditRow({ entry }: { entry: AuditEntry }): ReactNode {
  const place = placeOf(entry, useWorkspace());
  return (
    <li className="px-4 py-2.5 wrap-anywhere">
      <p>
        <span className="font-medium">{entry.actor}</span> {entry.phrase}.
      </p>
      <p className="text-xs/5 text-muted">
        <RelativeTime date={entry.at} />
        {place && (
          <>
            {" · "}
            <Link href={place.href} className="underline underline-offset-2 hover:text-fg">
              {place.label}
            </Link>
          </>
        )}
      </p>
    </li>
  );
}

function placeOf({ pull, findingId, subject }: AuditEntry, workspace: string): { href: string; label: string } | null {
  if (pull) {
    const query = findingId ? `?finding=${encodeURIComponent(findingId)}` : "";
    return { href: pullHref(workspace, pull, "review") + query, label: `${pull.owner}/${pull.repo}#${pull.number}` };
  }
  const settings = SETTINGS_PAGES.find(({ page }) => page === PAGE_OF_SUBJECT[subject]);
  return settings ? { href: settingsHref(workspace, settings.page), label: settings.label } : null;
}
