import { groupBy } from "@/lib/util/collections";
import { overlaps, priorityRank, wasEdited, type Claim, type Filing, type Ledger, type Place } from "./finding";
import { setsRating } from "./rating";

type Wording = Pick<Claim, "title" | "body"> & Place;

let segmenter: Intl.Segmenter | undefined;

/** Segmented by the runtime, so that languages without spaces compare too. */
export function wordsOf(text: string): Set<string> {
  segmenter ??= new Intl.Segmenter(undefined, { granularity: "word" });
  const segments = [...segmenter.segment(text.toLowerCase())];
  return new Set(segments.filter(({ isWordLike }) => isWordLike).map(({ segment }) => segment));
}

/** The share of their words that two texts have in common, from 0 to 1. */
export function wordOverlap(a: string, b: string): number {
  if (a === b) return 1;
  const left = wordsOf(a);
  const right = wordsOf(b);
  const shared = [...left].filter((word) => right.has(word)).length;
  return shared === 0 ? 0 : shared / (left.size + right.size - shared);
}

/**
 * Whether two statements are plainly the same defect. It errs towards "no", since a wrong merge hides a defect, while a
 * missed one is left to the lead, who reads for meaning.
 */
export function sameDefect(a: Wording, b: Wording): boolean {
  if (!a.lines && !b.lines) return a.path === b.path && wordOverlap(a.title, b.title) === 1;
  if (!overlaps(a, b)) return false;
  const titles = wordOverlap(a.title, b.title);
  return titles >= 0.85 || (titles >= 0.7 && wordOverlap(a.body.slice(0, 2000), b.body.slice(0, 2000)) >= 0.6);
}

/** The filings of findings that nobody has closed. Oldest first, if the ledger is. */
export function openFilings({ filings }: Ledger): Filing[] {
  const closed = new Set(filings.filter(({ state }) => state !== "open").map(({ id }) => id));
  return filings.filter(({ id, mergedInto }) => !closed.has(mergedInto ?? id));
}

/** Every pair of this pass's filings that are plainly the same defect. What repeats an earlier one was settled on filing. */
export function findTwins(filings: Filing[]): string[][] {
  const earlier = new Set(filings.filter(({ past }) => past).map(({ id }) => id));
  const fresh = filings.filter(({ id, mergedInto }) => !earlier.has(id) && !earlier.has(mergedInto ?? id));
  return [...groupBy(fresh, ({ path }) => path).values()].flatMap((inFile) =>
    inFile.flatMap((a, index) =>
      inFile
        .slice(index + 1)
        .filter((b) => sameDefect(a, b))
        .map((b) => [a.id, b.id]),
    ),
  );
}

export interface Merge {
  filingId: string;
  into: string;
}

/**
 * The changes that join each group of ids, and what is already merged with them, into one finding. The oldest filing
 * keeps its id, unless it is as new as one that a person has edited. A merged finding shows the edit of that filing
 * alone, so two stay apart where joining them would drop a person's rating, or hide a worse filing under it.
 *
 * @param filings oldest first
 */
export function planMerges(filings: Filing[], groups: string[][]): Merge[] {
  const ordered = filings.toSorted((a, b) => Number(!a.past) - Number(!b.past) || Number(!a.edit) - Number(!b.edit));
  const rank = new Map(ordered.map(({ id }, index) => [id, index]));
  const parent = new Map(filings.map(({ id, mergedInto }) => [id, mergedInto ?? id]));
  const rootOf = (id: string): string => {
    const next = parent.get(id) ?? id;
    return next === id ? id : rootOf(next);
  };
  const rated = new Set(filings.filter(({ edit }) => setsRating(edit)).map(({ id }) => id));
  // The rating was about other code, and says nothing of what is filed on the new.
  const outdated = new Set(filings.filter(wasEdited).map(({ id }) => id));
  const worstOf = (root: string): number =>
    Math.min(...filings.filter(({ id }) => rootOf(id) === root).map(({ priority }) => priorityRank(priority)));
  const mayJoin = (root: string, into: string): boolean =>
    !rated.has(root) && (!rated.has(into) || (worstOf(root) >= worstOf(into) && !outdated.has(into)));

  for (const group of groups) {
    const roots = group.filter((id) => rank.has(id)).map(rootOf);
    const [first] = roots.toSorted((a, b) => (rank.get(a) ?? 0) - (rank.get(b) ?? 0));
    for (const root of roots) if (first && mayJoin(root, first)) parent.set(root, first);
  }
  return filings.flatMap(({ id, mergedInto }) =>
    rootOf(id) === (mergedInto ?? id) ? [] : { filingId: id, into: rootOf(id) },
  );
}
