import { processFile, type CodeViewDiffItem, type FileDiffMetadata, type SelectionSide } from "@pierre/diffs";
import type { Hunk, Side } from "@/lib/review/diff";
import { gapsOf, type Gap } from "@/lib/review/expand";
import type { DiffFile } from "@/lib/services/reviews/get-diff";
import type { Section, Spot } from "./sections";

export const VIEWER_SIDES: Record<Side, SelectionSide> = { head: "additions", base: "deletions" };
const CHANGE_TYPES = { added: "new", modified: "change", deleted: "deleted", renamed: "rename-changed" } as const;

interface Cached {
  hunks: Hunk[] | null;
  spots: Spot[];
  layout: string;
  item: CodeViewDiffItem;
}

const knownGaps = new WeakMap<DiffFile, Gap[]>();

/** The same objects each time, for what is memoized by them. */
export function gapsIn(file: DiffFile | null): Gap[] {
  if (!file) return [];
  const gaps = knownGaps.get(file) ?? gapsOf(file);
  knownGaps.set(file, gaps);
  return gaps;
}

/** The viewer redraws an item whose version has changed, so an item must stay the same until its places do. */
export function createItemCache(): (section: Section, collapsed: boolean) => CodeViewDiffItem {
  const cache = new Map<string, Cached>();
  return (section, collapsed) => {
    const hunks = section.file?.hunks ?? null;
    const { spots } = section;
    const cached = cache.get(section.id);
    const isSame = cached?.hunks === hunks && cached.item.collapsed === collapsed;
    if (isSame && cached.spots === spots) return cached.item;
    const gaps = gapsIn(section.file).map(({ under }) => under);
    const bare = gaps.filter(({ side, line }) => !spots.some((spot) => spot.side === side && spot.line === line));
    const annotations = [...bare, ...spots].map(({ side, line }) => ({ side: VIEWER_SIDES[side], lineNumber: line }));
    // With no lines to show, the top of the file says why.
    if (!hunks?.length && annotations.length === 0) annotations.push({ side: "additions", lineNumber: 0 });
    // The viewer knows an annotation by its index. New ones go last, so that the others keep their state and the focus.
    const ranks = new Map(cached?.item.annotations?.map((it, rank) => [`${it.side}${it.lineNumber}`, rank]));
    const rankOf = (it: (typeof annotations)[number]): number => ranks.get(`${it.side}${it.lineNumber}`) ?? ranks.size;
    annotations.sort((a, b) => rankOf(a) - rankOf(b));
    const layout = JSON.stringify(annotations);
    if (isSame && cached.layout === layout) return cached.item;

    const fileDiff = cached?.hunks === hunks ? cached.item.fileDiff : parse(section);
    const version = (cached?.item.version ?? 0) + 1;
    const item: CodeViewDiffItem = { type: "diff", id: section.id, fileDiff, annotations, collapsed, version };
    cache.set(section.id, { hunks, spots, layout, item });
    return item;
  };
}

/** The name is set afterwards: a patch's header would need quoting for paths with a tab or a line break. */
function parse({ id, file }: Section): FileDiffMetadata {
  const patch = `--- file\n+++ file\n${(file?.hunks ?? []).map(hunkText).join("")}`;
  const fileDiff = processFile(patch, { isGitDiff: false });
  if (!fileDiff) throw new Error(`The diff of ${id} could not be read.`);
  return { ...fileDiff, name: id, type: file?.hunks?.length ? CHANGE_TYPES[file.status] : "new" };
}

function hunkText({ oldStart, oldLines, newStart, newLines, lines }: Hunk): string {
  return `@@ -${oldStart},${oldLines} +${newStart},${newLines} @@\n${lines.join("\n")}\n`;
}
