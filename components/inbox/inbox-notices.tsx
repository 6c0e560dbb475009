"use client";

import type { ReactNode } from "react";
import { useAppQuery } from "@/components/data/use-app-query";
import { settingsHref } from "@/components/links";
import { useSetupIsFixed, useViewer } from "@/components/shell/viewer";
import { ButtonLink } from "@/components/ui/button";
import { Notice } from "@/components/ui/notice";
import type { RepositorySummary } from "@/lib/services/settings/list-repositories";
import { groupBy } from "@/lib/util/collections";
import { plural } from "@/lib/util/format";
import { SlowedPolling } from "./slowed-polling";

const CAUSES_SHOWN = 3;

export function InboxNotices({ repositories }: { repositories: RepositorySummary[] }): ReactNode {
  const { workspace } = useViewer();
  const isFixed = useSetupIsFixed();
  const lacksModel = useAppQuery("getConnections", {}).data?.model.source === null && !isFixed;
  const outOfBudget = useAppQuery("getDailySpend", {}).data?.stopped;
  const failing = repositories.filter(({ syncError }) => syncError !== null);
  const causes = [...groupBy(failing, ({ syncError }) => syncError)];
  const toConnections = (
    <ButtonLink size="sm" href={settingsHref(workspace.slug, "connections")}>
      Open connections
    </ButtonLink>
  );
  const toRepositories = (
    <ButtonLink size="sm" href={settingsHref(workspace.slug, "repositories")}>
      Open repositories
    </ButtonLink>
  );
  return (
    <>
      {lacksModel && <Notice action={toConnections}>No model is connected yet, so nothing can be reviewed.</Notice>}
      {outOfBudget && (
        <Notice tone="warning" title="Reviews are paused">
          {outOfBudget}
        </Notice>
      )}
      <SlowedPolling polled={repositories} />
      {causes.slice(0, CAUSES_SHOWN).map(([cause, affected]) => (
        <Notice key={cause} tone="warning" title={`Could not sync ${nameOf(affected)}`} action={toConnections}>
          {cause}
        </Notice>
      ))}
      {causes.length > CAUSES_SHOWN && (
        <Notice tone="warning" action={toRepositories}>
          In all, {failing.length} repositories could not be synced.
        </Notice>
      )}
    </>
  );
}

function nameOf(repositories: RepositorySummary[]): string {
  if (repositories.length > 2) return plural(repositories.length, "repository", "repositories");
  return repositories.map(({ fullName }) => fullName).join(" and ");
}
