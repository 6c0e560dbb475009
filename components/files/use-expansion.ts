import { useCallback, useMemo, useState } from "react";
import { toast } from "sonner";
import { useWorkspaceData } from "@/components/data/data-provider";
import { queryKey } from "@/components/data/query-key";
import { fetchQuery } from "@/components/data/use-app-query";
import { expandHunks, gapsOf, hiddenPartOf, type Range } from "@/lib/review/expand";
import type { Lines } from "@/lib/review/finding";
import type { DiffSource } from "@/lib/services/reviews/diff-source";
import type { DiffFile } from "@/lib/services/reviews/get-diff";

export const EXPANSION_LINES = 20;
const AROUND = 3;
const WHOLE: Range = { from: 1, to: Infinity };

interface Opened {
  lines: string[];
  ranges: Range[];
}

export interface Expansion {
  /** The files, with what was opened as part of their hunks. */
  files: DiffFile[];
  /** The path whose contents are on their way. */
  reading: string | null;
  /** True once it has changed the diff, as are the others. */
  show(path: string, ranges: Range[]): Promise<boolean>;
  /** Shows these lines with a few around them, if they are hidden. */
  reveal(path: string, lines: Lines): Promise<boolean>;
  isWhole(path: string): boolean;
  toggleWhole(path: string): Promise<boolean>;
}

/** A file that stays as it is must not be drawn again when another is opened. */
const expanded = new WeakMap<Opened, { from: DiffFile; file: DiffFile }>();

function expand(from: DiffFile, opened: Opened | undefined): DiffFile {
  if (!opened || !from.hunks) return from;
  const last = expanded.get(opened);
  if (last?.from === from) return last.file;
  const file = { ...from, hunks: expandHunks(from, opened.lines, opened.ranges), lineCount: opened.lines.length };
  expanded.set(opened, { from, file });
  return file;
}

/**
 * Context goes into the hunks, so that whatever stands at a line follows by itself. The viewer's own expansion would keep it
 * from us, has no keys, and would show data that was left out as unchanged.
 */
export function useExpansion(source: DiffSource, unexpanded: DiffFile[]): Expansion {
  const { slug, client } = useWorkspaceData();
  const [opened, setOpened] = useState<ReadonlyMap<string, Opened>>(new Map());
  const [reading, setReading] = useState<string | null>(null);
  const files = useMemo(() => unexpanded.map((file) => expand(file, opened.get(file.path))), [unexpanded, opened]);

  const change = useCallback(
    async (path: string, next: (ranges: Range[]) => Range[]): Promise<boolean> => {
      const input = { source, path };
      setReading(path);
      try {
        const lines = await client.fetchQuery({
          queryKey: queryKey("getFileLines", input),
          queryFn: () => fetchQuery(slug, "getFileLines", input),
          staleTime: Infinity,
          meta: { live: false },
        });
        setOpened((all) => new Map(all).set(path, { lines, ranges: next(all.get(path)?.ranges ?? []) }));
        return true;
      } catch (error) {
        toast.error((error as Error).message, { id: path });
        return false;
      } finally {
        setReading((current) => (current === path ? null : current));
      }
    },
    [client, slug, source],
  );
  const show = useCallback((path: string, more: Range[]) => change(path, (ranges) => [...ranges, ...more]), [change]);
  const toggleWhole = useCallback(
    (path: string) => change(path, (ranges) => (ranges.includes(WHOLE) ? [] : [WHOLE])),
    [change],
  );

  async function reveal(path: string, lines: Lines): Promise<boolean> {
    const file = files.find((each) => each.path === path);
    const hidden = file && hiddenPartOf(gapsOf(file), lines);
    return !!hidden && show(path, [{ from: hidden.from - AROUND, to: hidden.to + AROUND }]);
  }

  return { files, reading, show, reveal, toggleWhole, isWhole: (path) => !!opened.get(path)?.ranges.includes(WHOLE) };
}

/** More lines above and below the hunk that holds these lines; without any, around every hunk. */
export function rangesAround({ hunks }: DiffFile, lines: Lines | null): Range[] {
  const near = (hunks ?? []).filter(({ oldStart, oldLines, newStart, newLines }) => {
    const [start, count] = lines?.side === "base" ? [oldStart, oldLines] : [newStart, newLines];
    return !lines || (start <= lines.end && lines.start < start + count);
  });
  return near.map(({ newStart, newLines }) => ({
    from: newStart - EXPANSION_LINES,
    to: newStart + newLines - 1 + EXPANSION_LINES,
  }));
}
