import { estimateTokens } from "@/lib/model/estimate-tokens";
import type { ChangedFile } from "@/lib/review/diff";
import type { Slice } from "@/lib/review/plan";
import { sizeOf } from "@/lib/review/slices";

/** Attention thins in a long diff before the context runs out. */
const MAX_GROUP_TOKENS = 40_000;
/** The rest is for the briefs, for what the agent reads, and for its replies. */
const DIFF_SHARE_OF_CONTEXT = 0.35;
/** The line's number and its line break. */
const TOKENS_PER_LINE = 2;

export function groupCapacity(contextTokens: number): number {
  return Math.min(MAX_GROUP_TOKENS, Math.floor(contextTokens * DIFF_SHARE_OF_CONTEXT));
}

interface Piece extends Slice {
  tokens: number;
}

function tokensOf(lines: string[]): number {
  return estimateTokens(lines.join("")) + lines.length * TOKENS_PER_LINE;
}

/** The whole file if it fits, else its hunks, and the lines of a hunk that does not fit either. */
function piecesOf(file: ChangedFile, capacity: number): Piece[] {
  const { path } = file;
  const hunkTokens = file.hunks.map(({ lines }) => tokensOf(lines));
  const tokens = hunkTokens.reduce((sum, each) => sum + each, tokensOf([path]) + 8);
  if (tokens <= capacity || file.hunks.length === 0) return [{ path, from: 0, to: sizeOf(file), tokens }];

  let offset = 0;
  return file.hunks.flatMap(({ lines }, index) => {
    const runs = (hunkTokens[index] ?? 0) <= capacity ? [lines] : lines.map((line) => [line]);
    return runs.map((run) => ({ path, from: offset, to: (offset += run.length), tokens: tokensOf(run) }));
  });
}

/**
 * Packs files, in order, into groups of at most `capacity` tokens. Files that belong together start a new group rather
 * than be parted, when one group can hold them.
 */
export function packGroups(cohorts: ChangedFile[][], capacity: number): Slice[][] {
  const groups: Slice[][] = [];
  let group: Slice[] = [];
  let used = 0;
  const makeRoomFor = (tokens: number): void => {
    if (groups.length > 0 && used + tokens <= capacity) return;
    groups.push((group = []));
    used = 0;
  };
  for (const cohort of cohorts) {
    const pieces = cohort.flatMap((file) => piecesOf(file, capacity));
    const total = pieces.reduce((sum, { tokens }) => sum + tokens, 0);
    if (pieces.length > 0 && total <= capacity) makeRoomFor(total);
    for (const { tokens, ...slice } of pieces) {
      makeRoomFor(tokens);
      used += tokens;
      const last = group.at(-1);
      if (last?.path === slice.path) last.to = slice.to;
      else group.push(slice);
    }
  }
  return groups;
}
