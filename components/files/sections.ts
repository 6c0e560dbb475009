import type { Remark } from "@/components/comments/remarks";
import type { Cohort } from "@/lib/review/cohort";
import type { Hunk, Side } from "@/lib/review/diff";
import type { Finding, Lines } from "@/lib/review/finding";
import type { DiffFile } from "@/lib/services/reviews/get-diff";
import { groupBy } from "@/lib/util/collections";

/** What stands under one line; line 0 is the top of the file, for those that the hunks do not show. */
export interface Spot {
  side: Side;
  line: number;
  findings: Finding[];
  remarks: Remark[];
}

/** One file of the Files tab. */
export interface Section {
  /** The path, or `NO_FILE`. */
  id: string;
  /** Null for a section that exists only because a finding or a remark names it. */
  file: DiffFile | null;
  /** Its cohort and that cohort's place in the reading order. Null for a file that no reviewer reads. */
  cohort: string | null;
  /** From top to bottom. */
  spots: Spot[];
  /** With the threads that show inside their findings, and so are in no spot. */
  remarks: Remark[];
}

/** No path can be this, since none starts with a slash. */
export const NO_FILE = "/";

function sectionIdOf({ path }: Finding): string {
  return path ?? NO_FILE;
}

/** Most files have the same findings after a triage key as before it. */
const lastSpots = new WeakMap<DiffFile, { findings: Finding[]; remarks: Remark[]; spots: Spot[] }>();

function isSame<Item>(one: Item[], other: Item[]): boolean {
  return one.length === other.length && one.every((item, at) => item === other[at]);
}

function spotsIn(file: DiffFile | null, findings: Finding[], remarks: Remark[]): Spot[] {
  const last = file && lastSpots.get(file);
  if (last && isSame(last.findings, findings) && isSame(last.remarks, remarks)) return last.spots;
  const spots = spotsOf(file?.hunks ?? [], findings, remarks);
  if (file) lastSpots.set(file, { findings, remarks, spots });
  return spots;
}

/** In reading order. Everything gets a place: at its lines, else above its file, else after all changed files. */
export function sectionsOf(
  files: DiffFile[],
  findings: Finding[],
  cohorts: Cohort[] = [],
  remarks: Remark[] = [],
): Section[] {
  const reading = cohorts.flatMap(({ name, paths }, index) =>
    paths.map((path) => ({ path, cohort: `${index + 1}. ${name}` })),
  );
  const places = new Map(reading.map(({ path, cohort }, rank) => [path, { cohort, rank }]));
  const rankOf = ({ path }: DiffFile): number => places.get(path)?.rank ?? places.size;
  const ordered = files.toSorted((a, b) => rankOf(a) - rankOf(b));
  const findingsById = groupBy(findings, sectionIdOf);
  const remarksById = groupBy(remarks, ({ path }) => path);
  const threadOf = (remark: Remark): string | null => (remark.kind === "thread" ? remark.thread.findingId : null);
  const shownIds = new Set(remarks.some(threadOf) ? findings.map(({ id }) => id) : []);
  const standsAlone = (remark: Remark): boolean => !shownIds.has(threadOf(remark) ?? "");
  const named = new Set([...findingsById.keys(), ...remarks.filter(standsAlone).map(({ path }) => path)]);
  const changed = new Set(files.map(({ path }) => path));
  const elsewhere = [...named].filter((id) => !changed.has(id)).sort();
  const section = (id: string, file: DiffFile | null): Section => ({
    id,
    file,
    cohort: places.get(id)?.cohort ?? null,
    spots: spotsIn(file, findingsById.get(id) ?? [], remarksById.get(id)?.filter(standsAlone) ?? []),
    remarks: remarksById.get(id) ?? [],
  });
  return [...ordered.map((file) => section(file.path, file)), ...elsewhere.map((id) => section(id, null))];
}

function spotsOf(hunks: Hunk[], findings: Finding[], remarks: Remark[]): Spot[] {
  const spots = new Map<string, Spot & { row: number }>();
  function spotAt(lines: Lines | null): Spot {
    const at = (lines && lastShownLine(hunks, lines)) ?? { side: "head", line: 0, row: -1 };
    const key = `${at.side}:${at.line}`;
    const spot = spots.get(key) ?? { ...at, findings: [], remarks: [] };
    spots.set(key, spot);
    return spot;
  }
  for (const finding of findings) spotAt(finding.lines).findings.push(finding);
  for (const remark of remarks) spotAt(remark.lines).remarks.push(remark);
  return [...spots.values()].sort((a, b) => a.row - b.row);
}

/** `row` counts through all hunks, and so orders lines of both sides. */
function lastShownLine(hunks: Hunk[], { side, start, end }: Lines): { side: Side; line: number; row: number } | null {
  const otherSide = side === "head" ? "-" : "+";
  let found = null;
  let row = 0;
  for (const hunk of hunks) {
    let line = side === "head" ? hunk.newStart : hunk.oldStart;
    for (const text of hunk.lines) {
      row += 1;
      if (text.startsWith(otherSide)) continue;
      if (line > end) return found;
      if (line >= start) found = { side, line, row };
      line += 1;
    }
  }
  return found;
}
