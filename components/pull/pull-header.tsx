"use client";

import { ArrowRight, GitMerge, GitPullRequest, GitPullRequestClosed, GitPullRequestDraft } from "lucide-react";
import { useRouter } from "next/navigation";
import { useTransition, type ReactNode } from "react";
import { useConversationSync } from "@/components/conversation/use-conversation";
import { useAppQuery } from "@/components/data/use-app-query";
import type { PullTab } from "@/components/links";
import { PublishControl } from "@/components/publish/publish-control";
import { PublishNotices } from "@/components/publish/publish-notices";
import { EarlierPassNotice } from "@/components/rereview/earlier-pass-notice";
import { PassPicker } from "@/components/rereview/pass-picker";
import { PassStatusBadge } from "@/components/review-badges/pass-status-badge";
import { useShortcut } from "@/components/shortcuts/use-shortcut";
import { Badge } from "@/components/ui/badge";
import { cn } from "@/components/ui/cn";
import { Notice } from "@/components/ui/notice";
import { Tabs } from "@/components/ui/tabs";
import { hasFailed } from "@/lib/review/pass";
import { usePull } from "./pull-context";

const STATES = {
  open: { label: "Open", tone: "success", icon: GitPullRequest },
  draft: { label: "Draft", tone: "neutral", icon: GitPullRequestDraft },
  merged: { label: "Merged", tone: "info", icon: GitMerge },
  closed: { label: "Closed", tone: "danger", icon: GitPullRequestClosed },
} as const;

export function PullHeader(): ReactNode {
  const { address, pull, earlierPass, hrefOf } = usePull();
  const router = useRouter();
  const sync = useAppQuery("syncPull", address, { live: false, refetchOnMount: "always", refetchOnWindowFocus: true });
  useConversationSync();
  // Kept current on every tab, so that Review and Files open at once and never on an earlier pass.
  useAppQuery("getReview", address, { notifyOnChangeProps: [] });
  const [leaving, startLeaving] = useTransition();
  const goTo = (tab: PullTab) => (): void => startLeaving(() => router.push(hrefOf(tab)));
  useShortcut("overviewTab", goTo("overview"), { whileLeaving: true });
  useShortcut("reviewTab", goTo("review"), { whileLeaving: true });
  useShortcut("filesTab", goTo("files"), { whileLeaving: true });

  const { label, ...look } = STATES[pull.state === "open" && pull.draft ? "draft" : pull.state];
  const tabs = [
    { href: hrefOf("overview"), label: "Overview" },
    { href: hrefOf("review"), label: "Review" },
    { href: hrefOf("files"), label: "Files" },
  ];
  return (
    <header data-leaving={leaving || undefined} className="shrink-0">
      <div className="flex flex-wrap items-start gap-x-4 gap-y-2 px-4 pt-3.5 sm:px-6">
        <div className="min-w-0 flex-1 basis-72">
          <h1 title={pull.title} className="line-clamp-2 text-lg font-semibold wrap-anywhere">
            {pull.title}
          </h1>
          <div className="mt-1 flex flex-wrap items-center gap-x-3 gap-y-1 text-muted">
            <Badge {...look}>{label}</Badge>
            <span className="wrap-anywhere">
              {pull.owner}/{pull.repo}#{pull.number}
            </span>
            <span>{pull.author}</span>
            <span className="flex min-w-0 items-center gap-1.5 font-mono text-xs max-sm:hidden">
              <span className="max-w-72 truncate">{pull.headRef}</span>
              <ArrowRight role="img" aria-label="into" className="size-3 shrink-0" />
              <span className="max-w-48 truncate">{pull.baseRef}</span>
            </span>
          </div>
        </div>
        {earlierPass === null && (
          <div className="flex min-h-8 flex-wrap items-center gap-2">
            <PublishControl />
          </div>
        )}
      </div>
      <div className="relative">
        <Tabs label="Pull request" tabs={tabs} className="px-4 sm:px-6" />
        {pull.pass && (
          <span className="absolute inset-y-0 right-4 flex items-center gap-2 sm:right-5">
            {earlierPass === null && (pull.state === "open" || pull.pass.status !== "awaiting_approval") && (
              <span className={cn("flex", pull.pass.number > 1 && "max-sm:hidden")}>
                <PassStatusBadge status={hasFailed(pull.pass) ? "failed" : pull.pass.status} />
              </span>
            )}
            {pull.pass.number > 1 && <PassPicker latest={pull.pass.number} />}
          </span>
        )}
      </div>
      {earlierPass === null ? <PublishNotices /> : <EarlierPassNotice number={earlierPass} />}
      {sync.error && (
        <Notice tone="warning" className="rounded-none border-x-0 border-t-0 px-4 sm:px-6">
          This may be out of date. {sync.error.message}
        </Notice>
      )}
    </header>
  );
}
