"use client";

import type { ReactNode } from "react";
import { settingsHref } from "@/components/links";
import { useViewer } from "@/components/shell/viewer";
import { ButtonLink } from "@/components/ui/button";
import { Notice } from "@/components/ui/notice";
import type { Inbox } from "@/lib/services/inbox/get-inbox";

/** What keeps the inbox from knowing all that is the reader's. */
export function PersonalNotices({ inbox: { knowsLogin, openCount, unreadTeams } }: { inbox: Inbox }): ReactNode {
  const { workspace } = useViewer();
  if (openCount === 0) return null;
  if (!knowsLogin) {
    const action = (
      <ButtonLink size="sm" href={settingsHref(workspace.slug, "connections")}>
        Say who you are
      </ButtonLink>
    );
    return (
      <Notice action={action}>
        With your GitHub login, the inbox puts first what is requested from you, replies to you and your own pull
        requests.
      </Notice>
    );
  }
  const [first] = unreadTeams;
  if (!first) return null;
  return (
    <Notice
      tone="warning"
      title={`Requests to ${unreadTeams.map(({ name }) => name).join(", ")} may be missing from your turn`}
    >
      {first.problem}
    </Notice>
  );
}
