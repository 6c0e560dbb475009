"use client";

import { FileDiff } from "lucide-react";
import dynamic from "next/dynamic";
import { useEffect, type ReactNode } from "react";
import { usePull } from "@/components/pull/pull-context";
import type { AssessedReview } from "@/components/review/assess-review";
import { useReview } from "@/components/review/use-review";
import { EmptyState } from "@/components/ui/empty-state";
import { QueryError } from "@/components/ui/query-error";
import { Skeleton } from "@/components/ui/skeleton";
import type { DiffSource } from "@/lib/services/review/get-diff";
import { useDiff } from "./use-diff";

const FilesBoard = dynamic(async () => (await import("./files-board")).FilesBoard, {
  ssr: false,
  loading: FilesSkeleton,
});

export function FilesTab(): ReactNode {
  const { address, pull } = usePull();
  const { query, review } = useReview();
  // The viewer loads while the diff does, and not after it.
  useEffect(() => void import("./files-board"), []);
  if (review === undefined) return query.error ? <QueryError query={query} className="m-4" /> : <FilesSkeleton />;

  // A pass has commits of its own only once it was opened, and has no findings before that.
  const opened = review?.coverage ? review : null;
  const source = opened ? { passId: opened.pass.id } : { ...address, headSha: pull.headSha };
  return <Files key={opened?.pass.id ?? pull.headSha} source={source} review={opened} />;
}

function Files({ source, review }: { source: DiffSource; review: AssessedReview | null }): ReactNode {
  const { query, loading, load } = useDiff(source);
  if (query.isPending) return <FilesSkeleton />;
  if (!query.data) return <QueryError query={query} title="The diff could not be read" className="m-4" />;
  if (query.data.length === 0) return <EmptyState icon={FileDiff} title="This pull request changes no files" />;
  return <FilesBoard files={query.data} review={review} loading={loading} load={load} />;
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
