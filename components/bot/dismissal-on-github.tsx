"use client";

import { CircleSlash } from "lucide-react";
import type { ReactNode } from "react";
import { useAppQuery } from "@/components/data/use-app-query";
import { usePull } from "@/components/pull/pull-context";

export function DismissalOnGitHub({ findingId }: { findingId: string }): ReactNode {
  const all = useAppQuery("getDismissalsOnGitHub", usePull().address).data;
  const dismissal = all?.find((entry) => entry.findingId === findingId);
  if (!dismissal) return null;
  return (
    <div className="flex gap-2">
      <CircleSlash aria-hidden className="mt-[3px] size-3.5 shrink-0 text-muted" />
      <div className="min-w-0">
        <a href={dismissal.url} target="_blank" rel="noreferrer" className="link">
          Dismissed on GitHub by {dismissal.by}
        </a>
        {dismissal.reason && <p className="wrap-anywhere whitespace-pre-line text-muted">{dismissal.reason}</p>}
      </div>
    </div>
  );
}
