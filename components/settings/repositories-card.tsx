"use client";

import { Trash2 } from "lucide-react";
import { useState, type ReactNode } from "react";
import { useAppQuery } from "@/components/data/use-app-query";
import { useCommand } from "@/components/data/use-command";
import { AddButton } from "@/components/inbox/add-form";
import { useCan, useCanSetUp } from "@/components/shell/viewer";
import { IconButton } from "@/components/ui/button";
import { Card } from "@/components/ui/card";
import { QueryError } from "@/components/ui/query-error";
import { RelativeTime } from "@/components/ui/relative-time";
import { Switch } from "@/components/ui/switch";
import type { RepositorySummary } from "@/lib/services/settings/list-repositories";
import { plural } from "@/lib/util/format";
import { RemoveRepositoryDialog } from "./remove-repository-dialog";
import { RepositoryCommands } from "./repository-commands";

export function RepositoriesCard(): ReactNode {
  const repositories = useAppQuery("listRepositories", {});
  const canAdd = useCanSetUp("review");
  const isAdmin = useCan("admin");
  const canRemove = isAdmin && canAdd;
  const setSandbox = useCommand("setSandbox");
  const [removing, setRemoving] = useState<RepositorySummary | null>(null);
  return (
    <Card
      title="Repositories"
      description="Their open pull requests fill the inbox. With the sandbox on, a repository’s own code runs on this server, to prove and fix bugs: its setup with network, its tests without."
      action={canAdd && <AddButton />}
      className="p-0"
    >
      <QueryError query={repositories} className="m-4" />
      {repositories.data?.length === 0 && <p className="px-4 py-8 text-center text-muted">None added yet.</p>}
      <ul className="divide-y">
        {repositories.data?.map((repository) => (
          <li key={repository.id} className="flex flex-wrap items-center gap-x-3 px-4 py-2.5">
            <Summary repository={repository} />
            <Switch
              label="Sandbox"
              aria-label={`Sandbox for ${repository.fullName}`}
              checked={repository.sandbox}
              disabled={!isAdmin}
              onCheckedChange={(on) => setSandbox.mutate({ repositoryId: repository.id, on })}
            />
            {canRemove && (
              <IconButton
                icon={Trash2}
                size="sm"
                label={`Remove ${repository.fullName}`}
                onClick={() => setRemoving(repository)}
              />
            )}
            {repository.sandbox && (
              <div className="w-full min-w-0">
                <RepositoryCommands
                  repositoryId={repository.id}
                  defaultOpen={setSandbox.variables?.repositoryId === repository.id}
                />
              </div>
            )}
          </li>
        ))}
      </ul>
      {removing && <RemoveRepositoryDialog repository={removing} onClose={() => setRemoving(null)} />}
    </Card>
  );
}

function Summary({ repository }: { repository: RepositorySummary }): ReactNode {
  const { fullName, formerNames, watched, openPulls, syncedAt, syncError } = repository;
  return (
    <div className="min-w-0 flex-1 wrap-anywhere">
      <p className="font-medium">{fullName}</p>
      <p className="text-xs/5 text-muted">
        {syncedAt || openPulls > 0 ? plural(openPulls, "open pull request") : "Not synced yet"}
        {!watched && ", added one by one"}
        {formerNames.length > 0 && ` · formerly ${formerNames.join(", ")}`}
        {syncedAt && (
          <>
            {" · synced "}
            <RelativeTime date={syncedAt} />
          </>
        )}
      </p>
      {syncError && <p className="text-xs/5 text-danger">Could not sync: {syncError}</p>}
    </div>
  );
}
