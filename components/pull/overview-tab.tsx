"use client";

import type { ReactNode } from "react";
import { ReviewerList } from "@/components/conversation/reviewer-list";
import { Timeline } from "@/components/conversation/timeline";
import { Questions } from "@/components/questions/questions";
import { Badge } from "@/components/ui/badge";
import { Markdown } from "@/components/ui/markdown";
import { RelativeTime } from "@/components/ui/relative-time";
import { ActionRow } from "./action-row";
import { AsideSection } from "./aside-section";
import { CheckList } from "./check-list";
import { CommitList } from "./commit-list";
import { usePull } from "./pull-context";

export function OverviewTab(): ReactNode {
  const { body, labels, createdAt, updatedAt } = usePull().pull;
  return (
    <div className="@container relative min-h-0 flex-1 overflow-y-auto">
      <div className="grid min-h-full grid-cols-1 content-start @4xl:grid-cols-[minmax(0,1fr)_21rem] @4xl:content-stretch">
        <div className="@4xl:pb-12">
          <ActionRow />
          <section aria-label="Description" className="max-w-3xl px-4 py-6 text-base sm:px-6">
            {body.trim() ? <Markdown>{body}</Markdown> : <p className="text-muted">No description was given.</p>}
          </section>
          <Timeline />
          <CommitList />
        </div>
        <aside aria-label="About this pull request" className="@4xl:border-l">
          <ReviewerList />
          <CheckList />
          <AsideSection title="Questions">
            <Questions />
          </AsideSection>
          {labels.length > 0 && (
            <AsideSection title="Labels">
              <div className="flex flex-wrap gap-1.5">
                {labels.map((label) => (
                  <Badge key={label}>{label}</Badge>
                ))}
              </div>
            </AsideSection>
          )}
          <p className="px-4 py-3 text-xs/5 text-muted sm:px-5">
            Opened <RelativeTime date={createdAt} />, updated <RelativeTime date={updatedAt} />
          </p>
        </aside>
      </div>
    </div>
  );
}
