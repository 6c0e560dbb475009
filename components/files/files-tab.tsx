"use client";

import { useQuery } from "@tanstack/react-query";
import { FileDiff } from "lucide-react";
import { useQueryState } from "nuqs";
import { useMemo, useState, type ReactNode } from "react";
import { ConversationNotices } from "@/components/conversation/conversation-notices";
import { useAppQuery } from "@/components/data/use-app-query";
import { usePull } from "@/components/pull/pull-context";
import { useFilters } from "@/components/review/use-filters";
import { useReview, useReviewQuery } from "@/components/review/use-review";
import { Button } from "@/components/ui/button";
import { EmptyState } from "@/components/ui/empty-state";
import { QueryError } from "@/components/ui/query-error";
import { Skeleton } from "@/components/ui/skeleton";
import { isLive } from "@/lib/review/finding";
import type { DiffSource } from "@/lib/services/reviews/diff-source";
import { useComparison } from "./use-comparison";
import { useDiff } from "./use-diff";

const loadBoard = (): Promise<typeof import("./files-board")> => import("./files-board");
// On a full page load it arrives while React takes the page over. A failure shows when the query below tries again.
if (typeof window !== "undefined" && location.pathname.endsWith("/files")) loadBoard().catch(() => {});

export function FilesTab(): ReactNode {
  const { address, pull, earlierPass } = usePull();
  const { choice, commits } = useComparison();
  const query = useReviewQuery();
  const review = query.data;
  if (choice !== null && !commits) {
    return (
      <EmptyState icon={FileDiff} title="This link names no commits to compare" action={<ShowAll />}>
        A commit is named by all 40 characters of its id.
      </EmptyState>
    );
  }
  if (earlierPass !== null && !review)
    return query.error ? <QueryError query={query} className="m-4" /> : <FilesSkeleton />;
  const passId = earlierPass === null ? pull.pass?.opened && pull.pass.id : review?.pass.id;
  const isOfPass = !commits || (!commits.since && earlierPass === null && !pull.pass?.stale);
  const source = passId && isOfPass ? { passId } : { ...address, headSha: pull.headSha, ...commits };
  return <Files key={JSON.stringify(source)} source={source} />;
}

function ShowAll(): ReactNode {
  const { choose } = useComparison();
  return <Button onClick={() => choose("head")}>Show all changes</Button>;
}

function Files(props: { source: DiffSource }): ReactNode {
  const [source] = useState(props.source);
  const { pull } = usePull();
  const { query: reviewQuery, review, selection } = useReview();
  const [{ dismissed }] = useFilters();
  const [linkedPath] = useQueryState("file");
  const { query, loading, load } = useDiff(source);
  // The diff library is large, and loads while the diff does. Not by `dynamic`: React keeps a fallback up for 300 ms.
  const { data: board } = useQuery({
    queryKey: ["files-board"],
    queryFn: loadBoard,
    staleTime: Infinity,
    meta: { live: false },
    throwOnError: true,
  });
  const since = ("since" in source && source.since) || null;
  // To have seen one commit is not to have viewed the file.
  const canMark = since !== "parent";
  const marks = useAppQuery(
    "getViewedFiles",
    { source },
    { live: false, preload: canMark, enabled: canMark, staleTime: 0, refetchOnWindowFocus: true },
  );
  // Findings are shown only on the commit that their pass reviewed, and that commit never without them.
  const isOfPass = "passId" in source;
  const fits = isOfPass
    ? review?.pass.id === source.passId
    : pull.pass?.opened && review?.pass.headSha === source.headSha;
  const shown = (fits && review) || null;
  const headSha = isOfPass ? shown?.pass.headSha : source.headSha;
  const commits = useMemo(() => headSha && { headSha, since }, [headSha, since]);
  const ready = board && query.data && commits && !marks.isLoading && (review !== undefined || !pull.pass?.opened);
  return (
    <>
      <QueryError query={query} title="The diff could not be read" className="m-4" />
      {query.error && !isOfPass && (since || source.headSha !== pull.headSha) && (
        <div className="px-4">
          <ShowAll />
        </div>
      )}
      <QueryError query={reviewQuery} className="m-4" />
      <ConversationNotices failuresOnly className="m-4" />
      {query.data && <QueryError query={marks} title="Your viewed files could not be read" className="m-4" />}
      {!ready && !query.error && !reviewQuery.error && <FilesSkeleton />}
      {ready && query.data.length === 0 && !since && (
        <EmptyState icon={FileDiff} title="This pull request changes no files" />
      )}
      {ready && query.data.length === 0 && since && (
        <EmptyState icon={FileDiff} title="The author changed nothing here" action={<ShowAll />}>
          Whatever a rebase or a merge brought in from {pull.baseRef} is left out.
        </EmptyState>
      )}
      {ready && query.data.length > 0 && (
        <board.FilesBoard
          source={source}
          commits={commits}
          files={query.data}
          marks={marks.data ?? null}
          review={shown}
          findingsElsewhere={shown ? 0 : (review?.findings.filter(isLive).length ?? 0)}
          selection={selection}
          showsDismissed={dismissed}
          linkedPath={linkedPath}
          loading={loading}
          load={load}
        />
      )}
    </>
  );
}

function FilesSkeleton(): ReactNode {
  return (
    <div aria-busy className="flex min-h-0 flex-1 flex-col">
      <div className="flex h-11 items-center border-b px-4 sm:px-6">
        <Skeleton className="w-48" />
      </div>
      <div className="flex flex-1">
        <div className="w-64 border-r p-3.5 max-lg:hidden">
          <Skeleton className="h-24" />
        </div>
        <Skeleton className="m-3.5 h-64 flex-1" />
      </div>
    </div>
  );
}
