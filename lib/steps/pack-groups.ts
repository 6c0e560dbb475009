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

/** The tokens of diff that each of these models can take in one request. */
export function groupCapacity(...models: { contextTokens: number }[]): number {
  return Math.min(
    MAX_GROUP_TOKENS,
    ...models.map(({ contextTokens }) => Math.floor(contextTokens * DIFF_SHARE_OF_CONTEXT)),
  );
}

export interface Group {
  slices: Slice[];
  tokens: number;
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
export function packGroups(cohorts: ChangedFile[][], capacity: number): Group[] {
  const groups: Group[] = [];
  const groupWithRoomFor = (tokens: number): Group => {
    const last = groups.at(-1);
    if (last && (last.slices.length === 0 || last.tokens + tokens <= capacity)) return last;
    const group: Group = { slices: [], tokens: 0 };
    groups.push(group);
    return group;
  };
  for (const cohort of cohorts) {
    const pieces = cohort.flatMap((file) => piecesOf(file, capacity));
    const total = pieces.reduce((sum, { tokens }) => sum + tokens, 0);
    if (pieces.length > 0 && total <= capacity) groupWithRoomFor(total);
    for (const { tokens, ...slice } of pieces) {
      const group = groupWithRoomFor(tokens);
      const last = group.slices.at(-1);
      group.tokens += tokens;
      if (last?.path === slice.path) last.to = slice.to;
      else group.slices.push(slice);
    }
  }
  return groups;
}

/** As much of the start of these files' diffs as fits. */
export function slicesThatFit(files: ChangedFile[], capacity: number): Slice[] {
  const [first] = packGroups([files], capacity);
  return first && first.tokens <= capacity ? first.slices : [];
}
