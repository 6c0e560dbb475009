import { useQueryClient } from "@tanstack/react-query";
import { useCallback, useMemo, useState } from "react";
import { queryKey } from "@/components/data/query-key";
import { useCommand } from "@/components/data/use-command";
import type { DiffSource } from "@/lib/services/reviews/diff-source";
import type { ViewedFile } from "@/lib/services/reviews/viewed-files";

const MARKING = ["setFileViewed"];

export interface Viewed {
  /** By path. Null where files cannot be marked. */
  states: ReadonlyMap<string, ViewedFile["state"]> | null;
  folded: ReadonlySet<string>;
  mark(path: string, viewed: boolean): void;
  fold(path: string, folded: boolean): void;
}

/** Which files the person has viewed, and which are folded: the viewed ones, unless the person says otherwise. */
export function useViewed(source: DiffSource, marks: ViewedFile[] | null): Viewed {
  const client = useQueryClient();
  const [chosen, setChosen] = useState<ReadonlyMap<string, boolean>>(new Map());
  const states = useMemo(() => marks && new Map(marks.map(({ path, state }) => [path, state])), [marks]);
  const folded = useMemo(() => {
    const paths = [...(states?.keys() ?? []), ...chosen.keys()];
    return new Set(paths.filter((path) => chosen.get(path) ?? states?.get(path) === "viewed"));
  }, [states, chosen]);
  const fold = useCallback(
    (path: string, isFolded: boolean) => setChosen((all) => new Map(all).set(path, isFolded)),
    [],
  );

  const key = queryKey("getViewedFiles", { source });
  const { mutate } = useCommand("setFileViewed", {
    mutationKey: MARKING,
    scope: { id: "viewed" },
    changeOf: () => ({ sort: "viewed" }),
    onError: (_, { path, viewed }) => fold(path, !viewed),
    onSettled() {
      if (client.isMutating({ mutationKey: MARKING }) === 1) void client.invalidateQueries({ queryKey: key });
    },
  });
  function mark(path: string, viewed: boolean): void {
    void client.cancelQueries({ queryKey: key });
    client.setQueryData(key, (all = []) => [
      ...all.filter((each) => each.path !== path),
      ...(viewed ? [{ path, state: "viewed" as const }] : []),
    ]);
    fold(path, viewed);
    mutate({ source, path, viewed });
  }
  return { states, folded, mark, fold };
}
