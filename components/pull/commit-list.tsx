"use client";

import { GitCommitHorizontal } from "lucide-react";
import type { ReactNode } from "react";
import { useAppQuery } from "@/components/data/use-app-query";
import { QueryError } from "@/components/ui/query-error";
import { RelativeTime } from "@/components/ui/relative-time";
import { Skeleton } from "@/components/ui/skeleton";
import { shortSha } from "@/lib/util/format";
import { usePull } from "./pull-context";

/** GitHub lists no more than this many commits of a pull request. */
const GITHUB_COMMIT_LIMIT = 250;

export function CommitList(): ReactNode {
  const { address, pull } = usePull();
  const query = useAppQuery("getCommits", { ...address, headSha: pull.headSha }, { live: false });
  return (
    <section aria-label="Commits">
      <h2 className="border-y px-4 py-3 font-medium sm:px-6">
        Commits <span className="ml-1 font-normal text-muted tabular-nums">{query.data?.length}</span>
      </h2>
      <QueryError query={query} className="mx-4 my-3 sm:mx-6" />
      {query.isPending && <Skeleton className="mx-4 my-2.5 w-1/2 sm:mx-6" />}
      <ol>
        {query.data?.map(({ sha, subject, author, date }) => (
          <li key={sha} className="flex h-9 items-center gap-3 border-b px-4 sm:px-6">
            <GitCommitHorizontal aria-hidden className="size-3.5 shrink-0 text-muted" />
            <span title={subject} className="flex-1 truncate">
              {subject}
            </span>
            <span className="max-w-40 truncate text-xs text-muted max-sm:hidden">{author}</span>
            <span className="font-mono text-xs text-muted">{shortSha(sha)}</span>
            <RelativeTime date={date} short className="w-8 text-right text-xs text-muted" />
          </li>
        ))}
      </ol>
      {query.data?.length === GITHUB_COMMIT_LIMIT && (
        <p className="px-4 py-3 text-muted sm:px-6">GitHub lists only the first {GITHUB_COMMIT_LIMIT} commits.</p>
      )}
    </section>
  );
}
