"use client";

import { RefreshCw } from "lucide-react";
import type { ReactNode } from "react";
import { useCommand } from "@/components/data/use-command";
import { IconButton } from "@/components/ui/button";
import { RelativeTime } from "@/components/ui/relative-time";
import type { RepositorySummary } from "@/lib/services/settings/list-repositories";

export function SyncStatus({ repositories }: { repositories: RepositorySummary[] }): ReactNode {
  const refresh = useCommand("refreshInbox");
  // The inbox is only as current as its oldest repository.
  const [oldest] = repositories.map(({ syncedAt }) => syncedAt ?? "").sort();
  return (
    <div className="flex items-center gap-1 text-xs text-muted">
      {oldest && (
        <span>
          Synced <RelativeTime date={oldest} />
        </span>
      )}
      <IconButton
        icon={RefreshCw}
        label="Refresh"
        size="sm"
        loading={refresh.isPending}
        onClick={() => refresh.mutate({})}
      />
    </div>
  );
}
