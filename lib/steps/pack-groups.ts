import { estimateTokens } from "@/lib/model/estimate-tokens";
import type { ChangedFile } from "@/lib/review/diff";
import type { Slice } from "@/lib/review/plan";

/** Attention thins in a long diff before the context runs out. */
const MAX_GROUP_TOKENS = 40_000;
/** The rest is for the briefs, for what the agent reads, and for its replies. */
const DIFF_SHARE_OF_CONTEXT = 0.35;
/** The line's number and its line break. */
const TOKENS_PER_LINE = 2;
const TOKENS_PER_HEADING = 8;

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

/** The parts of one file's diff that are to be shown. */
export interface FileParts {
  file: ChangedFile;
  slices: Slice[];
}

/** The whole slice if it fits, else its hunks, and the lines of a hunk that does not fit either. */
function piecesOf({ path, hunks }: ChangedFile, slice: Slice, capacity: number): Piece[] {
  let offset = 0;
  const runs = hunks
    .map(({ lines }) => {
      const start = offset;
      offset += lines.length;
      return lines.slice(Math.max(slice.from - start, 0), Math.max(slice.to - start, 0));
    })
    .filter((lines) => lines.length > 0)
    .map((lines) => ({ lines, tokens: tokensOf(lines) }));
  const tokens = runs.reduce((sum, run) => sum + run.tokens, tokensOf([path]) + TOKENS_PER_HEADING);
  if (tokens <= capacity || runs.length === 0) return [{ ...slice, tokens }];

  let next = slice.from;
  return runs
    .flatMap((run) => (run.tokens <= capacity ? [run.lines] : run.lines.map((line) => [line])))
    .map((lines) => ({ path, from: next, to: (next += lines.length), tokens: tokensOf(lines) }));
}

/**
 * Packs files, in order, into groups of at most `capacity` tokens. Files that belong together start a new group rather
 * than be parted, when one group can hold them.
 */
export function packGroups(cohorts: FileParts[][], capacity: number): Group[] {
  const groups: Group[] = [];
  const groupWithRoomFor = (tokens: number): Group => {
    const last = groups.at(-1);
    if (last && (last.slices.length === 0 || last.tokens + tokens <= capacity)) return last;
    const group: Group = { slices: [], tokens: 0 };
    groups.push(group);
    return group;
  };
  for (const cohort of cohorts) {
    const pieces = cohort.flatMap(({ file, slices }) => slices.flatMap((slice) => piecesOf(file, slice, capacity)));
    const total = pieces.reduce((sum, { tokens }) => sum + tokens, 0);
    if (pieces.length > 0 && total <= capacity) groupWithRoomFor(total);
    for (const { tokens, ...slice } of pieces) {
      const group = groupWithRoomFor(tokens);
      const last = group.slices.at(-1);
      group.tokens += tokens;
      if (last?.path === slice.path && last.to === slice.from) last.to = slice.to;
      else group.slices.push(slice);
    }
  }
  return groups;
}

/** As much of the start of these files' diffs as fits. */
export function slicesThatFit(files: FileParts[], capacity: number): Slice[] {
  let room = capacity;
  const overflowing = files.findIndex(({ file, slices }) =>
    slices.flatMap((slice) => piecesOf(file, slice, capacity)).some(({ tokens }) => (room -= tokens) < 0),
  );
  const [first] = packGroups([overflowing < 0 ? files : files.slice(0, overflowing + 1)], capacity);
  return first && first.tokens <= capacity ? first.slices : [];
}
