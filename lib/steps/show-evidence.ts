import { printablePath } from "@/lib/agents/prompts/render-diff";
import { clip } from "@/lib/agents/prompts/clip";
import { untrusted } from "@/lib/agents/prompts/untrusted";
import { numberedLines, type ChangedFile } from "@/lib/review/diff";
import type { Finding, Lines } from "@/lib/review/finding";
import type { Slice } from "@/lib/review/plan";
import { whole } from "@/lib/review/slices";
import { splitLines } from "@/lib/review/suggestion";
import { groupBy } from "@/lib/util/collections";
import type { Briefing } from "./briefing";
import { textAt } from "./compare-passes";

const LINES_AROUND_FINDING = 15;
const LINES_AROUND_STEP = 6;
const MAX_CITED_LINES = 60;
const MAX_EXCERPT_CHARACTERS = 16_000;
const MAX_LINE_CHARACTERS = 300;

interface Spot extends Lines {
  path: string;
}

/** The diff around these findings, and the code that their trails name. It saves a checker some of its reading. */
export async function showEvidence(briefing: Briefing, findings: Finding[]): Promise<string> {
  const spots = findings.flatMap(spotsOf);
  const byFile = groupBy(spots, ({ path }) => path);
  const unplaced = new Set(findings.flatMap(({ path, lines }) => (path !== null && !lines ? path : [])));
  const diff = briefing.describeParts([...byFile.keys(), ...unplaced], (file) =>
    unplaced.has(file.path) ? [whole(file)] : slicesAt(file, byFile.get(file.path) ?? []),
  );
  const excerpts = await Promise.all([...byFile].map(([path, own]) => excerptOf(briefing, path, own)));
  const code = clip(excerpts.filter(Boolean).join("\n\n"), MAX_EXCERPT_CHARACTERS);
  return code ? `${diff}\n\n# Unchanged code that the findings name\n${untrusted("code", code)}` : diff;
}

function spotsOf({ path, lines, trail }: Finding): Spot[] {
  const widened = (file: string, { side, start, end }: Lines, by: number): Spot => ({
    path: file,
    side,
    start: start - by,
    end: Math.min(end, start + MAX_CITED_LINES) + by,
  });
  const steps = trail.flatMap((step) => {
    const [, file, start, end = start] = /^`?([^\s:`]+):(\d+)(?:-(\d+))?/.exec(step) ?? [];
    return file ? widened(file, { side: "head", start: Number(start), end: Number(end) }, LINES_AROUND_STEP) : [];
  });
  return [...(path !== null && lines ? [widened(path, lines, LINES_AROUND_FINDING)] : []), ...steps];
}

function covers(spots: Spot[], side: Lines["side"], line: number): boolean {
  return spots.some((spot) => spot.side === side && spot.start <= line && line <= spot.end);
}

/** A deleted row counts as standing where it was taken out. */
function slicesAt({ path, hunks }: ChangedFile, spots: Spot[]): Slice[] {
  const slices: Slice[] = [];
  let offset = 0;
  for (const hunk of hunks) {
    let headLine = hunk.newStart;
    for (const { oldLine, newLine } of numberedLines(hunk)) {
      headLine = newLine ?? headLine;
      if (covers(spots, "head", headLine) || covers(spots, "base", oldLine ?? NaN)) {
        const last = slices.at(-1);
        if (last?.to === offset) last.to++;
        else slices.push({ path, from: offset, to: offset + 1 });
      }
      offset++;
    }
  }
  return slices;
}

/** The lines at these spots that the diff does not hold. */
async function excerptOf({ tree, files }: Briefing, path: string, spots: Spot[]): Promise<string> {
  const inDiff = new Set(
    files
      .get(path)
      ?.hunks.flatMap(numberedLines)
      .map(({ newLine }) => newLine),
  );
  const rows = splitLines((await textAt(tree, path)) ?? "").flatMap((text, index) =>
    text.trim() && covers(spots, "head", index + 1) && !inDiff.has(index + 1)
      ? `${index + 1} ${clip(text, MAX_LINE_CHARACTERS)}`
      : [],
  );
  return rows.length > 0 ? [`### ${printablePath(path)}`, ...rows].join("\n") : "";
}
