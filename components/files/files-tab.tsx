"use client";

import { useQuery } from "@tanstack/react-query";
import { FileDiff } from "lucide-react";
import { useQueryState } from "nuqs";
import { useMemo, useState, type ReactNode } from "react";
import { usePull } from "@/components/pull/pull-context";
import { useFilters } from "@/components/review/use-filters";
import { useReview, useReviewQuery } from "@/components/review/use-review";
import { EmptyState } from "@/components/ui/empty-state";
import { QueryError } from "@/components/ui/query-error";
import { Skeleton } from "@/components/ui/skeleton";
import type { DiffSource } from "@/lib/services/reviews/diff-source";
import { useDiff } from "./use-diff";

const loadBoard = (): Promise<typeof import("./files-board")> => import("./files-board");
// On a full page load it arrives while React takes the page over. A failure shows when the query below tries again.
if (typeof window !== "undefined" && location.pathname.endsWith("/files")) loadBoard().catch(() => {});

export function FilesTab(): ReactNode {
  const { address, pull, earlierPass } = usePull();
  const query = useReviewQuery();
  const review = query.data;
  if (earlierPass !== null && !review)
    return query.error ? <QueryError query={query} className="m-4" /> : <FilesSkeleton />;
  const passId = earlierPass === null ? pull.pass?.opened && pull.pass.id : review?.pass.id;
  const source = passId ? { passId } : { ...address, headSha: pull.headSha };
  return <Files key={JSON.stringify(source)} source={source} />;
}

function Files(props: { source: DiffSource }): ReactNode {
  const [source] = useState(props.source);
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
  const passId = "passId" in source ? source.passId : null;
  // Findings are shown only on the diff of their own pass, and that diff never without them.
  const shown = review?.pass.id === passId ? review : null;
  const headSha = "headSha" in source ? source.headSha : shown?.pass.headSha;
  const commits = useMemo(() => headSha && { headSha, since: null }, [headSha]);
  const ready = board && query.data && commits;
  return (
    <>
      <QueryError query={query} title="The diff could not be read" className="m-4" />
      <QueryError query={reviewQuery} className="m-4" />
      {!ready && !query.error && !reviewQuery.error && <FilesSkeleton />}
      {ready && query.data.length === 0 && <EmptyState icon={FileDiff} title="This pull request changes no files" />}
      {ready && query.data.length > 0 && (
        <board.FilesBoard
          source={source}
          commits={commits}
          files={query.data}
          review={shown}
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
