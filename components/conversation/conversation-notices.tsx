"use client";

import type { ReactNode } from "react";
import { useAppQuery } from "@/components/data/use-app-query";
import { usePull } from "@/components/pull/pull-context";
import { Button } from "@/components/ui/button";
import { Notice } from "@/components/ui/notice";
import { QueryError } from "@/components/ui/query-error";
import { RelativeTime } from "@/components/ui/relative-time";
import { useConversation } from "./use-conversation";

interface ConversationNoticesProps {
  /** Only a failed read, after which whole threads may be missing. */
  failuresOnly?: boolean;
  className?: string;
}

/** Says what of the conversation could not be read. It belongs wherever a missing thread could pass for silence. */
export function ConversationNotices({ failuresOnly, className }: ConversationNoticesProps): ReactNode {
  const query = useConversation();
  const reread = useAppQuery("syncConversation", { ...usePull().address, now: true }, { live: false, enabled: false });
  const { problem, readAt, gaps = [] } = query.data ?? {};
  const retry = (
    <Button size="sm" loading={reread.isFetching} onClick={() => reread.refetch()}>
      Read it again
    </Button>
  );
  return (
    <>
      <QueryError query={query} title="The conversation could not be loaded" className={className} />
      {problem && (
        <Notice
          tone="warning"
          title={readAt ? "The conversation may be out of date" : "The conversation could not be read"}
          action={retry}
          className={className}
        >
          {problem}{" "}
          {readAt && (
            <>
              It was last read <RelativeTime date={readAt} />.
            </>
          )}
        </Notice>
      )}
      {!failuresOnly &&
        gaps.map((gap) => (
          <Notice key={gap} className={className}>
            {gap}
          </Notice>
        ))}
    </>
  );
}
