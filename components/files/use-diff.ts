import type { UseQueryResult } from "@tanstack/react-query";
import { useCallback, useState } from "react";
import type { RequestError } from "@/components/data/request-error";
import { useAppQuery } from "@/components/data/use-app-query";
import type { DiffSource } from "@/lib/services/reviews/diff-source";
import type { DiffFile } from "@/lib/services/reviews/get-diff";

export interface Diff {
  query: UseQueryResult<DiffFile[], RequestError>;
  /** The path whose hunks are on their way. */
  loading: string | null;
  load(path: string): void;
}

export function useDiff(source: DiffSource): Diff {
  const [unfolded, setUnfolded] = useState<string[]>([]);
  const query = useAppQuery(
    "getDiff",
    { source, unfolded },
    { live: false, preload: true, staleTime: Infinity, placeholderData: (previous) => previous },
  );
  const loading = query.isPlaceholderData ? (unfolded.at(-1) ?? null) : null;
  const load = useCallback((path: string) => setUnfolded((paths) => [...paths, path]), []);
  return { query, loading, load };
}
