"use client";

import { Clock } from "lucide-react";
import type { ReactNode } from "react";
import { AsideSection } from "@/components/pull/aside-section";
import { Badge } from "@/components/ui/badge";
import type { Reviewer } from "@/lib/review/conversation";
import { REVIEW_STATES } from "./review-states";
import { useConversation } from "./use-conversation";

export function ReviewerList(): ReactNode {
  const { reviewers = [], readAt } = useConversation().data ?? {};
  if (reviewers.length === 0) return null;
  return (
    <AsideSection title="Reviewers" note={readAt ? undefined : "Reviews not read yet"}>
      <ul className="flex flex-col gap-2">
        {reviewers.map((reviewer) => (
          <ReviewerRow key={`${reviewer.isTeam} ${reviewer.name}`} {...reviewer} />
        ))}
      </ul>
    </AsideSection>
  );
}

function ReviewerRow({ name, isTeam, requested, state, onOlderCommit }: Reviewer): ReactNode {
  const look = state && REVIEW_STATES[state];
  return (
    <li className="flex flex-wrap items-center justify-end gap-x-1.5 gap-y-0.5">
      <span className="mr-auto wrap-anywhere">
        {name} {isTeam && <span className="text-muted">(team)</span>}
      </span>
      {requested && (
        <Badge tone="warning" icon={Clock}>
          {state ? "Requested again" : "Requested"}
        </Badge>
      )}
      {look && (
        <Badge tone={look.tone} icon={look.icon}>
          {look.label}
        </Badge>
      )}
      {onOlderCommit && <span className="w-full text-right text-xs text-muted">on an older commit</span>}
    </li>
  );
}
