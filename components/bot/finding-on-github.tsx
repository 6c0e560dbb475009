"use client";

import { CircleCheck, CircleSlash, MessageSquare, type LucideIcon } from "lucide-react";
import type { ReactNode } from "react";
import { useAppQuery } from "@/components/data/use-app-query";
import { usePull } from "@/components/pull/pull-context";

const REREAD_MS = 60_000;

/** What people did with a published finding on GitHub. */
export function FindingOnGitHub({ findingId }: { findingId: string }): ReactNode {
  const { address } = usePull();
  useAppQuery("syncThreads", address, { live: false, staleTime: REREAD_MS, refetchInterval: REREAD_MS, retry: false });
  const all = useAppQuery("getFindingsOnGitHub", address).data;
  const { thread, dismissal } = all?.find((entry) => entry.findingId === findingId) ?? {};
  return (
    <>
      {thread && (
        <Line icon={thread.resolved ? CircleCheck : MessageSquare} url={thread.url}>
          {thread.resolved ? "Thread resolved on GitHub" : "Thread open on GitHub"}
        </Line>
      )}
      {dismissal && (
        <Line icon={CircleSlash} url={dismissal.url} detail={dismissal.reason}>
          Dismissed on GitHub by {dismissal.by}
        </Line>
      )}
    </>
  );
}

interface LineProps {
  icon: LucideIcon;
  url: string;
  detail?: string;
  children: ReactNode;
}

function Line({ icon: Icon, url, detail, children }: LineProps): ReactNode {
  return (
    <div className="flex gap-2">
      <Icon aria-hidden className="mt-[3px] size-3.5 shrink-0 text-muted" />
      <div className="min-w-0">
        <a href={url} target="_blank" rel="noreferrer" className="link">
          {children}
        </a>
        {detail && <p className="wrap-anywhere whitespace-pre-line text-muted">{detail}</p>}
      </div>
    </div>
  );
}
