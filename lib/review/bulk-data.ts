import { plural } from "@/lib/util/format";
import { keepLines, numberedLines, type ChangedFile, type DiffLine, type Hunk } from "./diff";
import { TEST_FOLDER } from "./file-kind";
import { leftOutMark } from "./marks";
import { longOutputs } from "./notebook";

const MIN_RUN_CHARACTERS = 1_000;
const MIN_RUN_LINES = 100;
/** Enough to tell what kind of data it is. */
const KEPT_CHARACTERS = 40;
const MAX_DATA_FILE_CHARACTERS = 50_000;
/** About 60,000 tokens. A line is the least that a reviewer can be given at a time. */
export const MAX_LINE_CHARACTERS = 200_000;
const KEPT_OF_LONG_LINE = 2_000;

/** Each run is tried once, from its start. */
const runOf = (characters: string, after: string = `(?<![${characters}])`): RegExp =>
  new RegExp(`${after}[${characters}]{${MIN_RUN_CHARACTERS}}[${characters}]*`, "g");
/** None of these alphabets can spell a call, so the code around a run stays. */
const DATA_RUNS = [
  runOf("\\w+/=-"),
  runOf("\\d\\s,.[\\]+xa-fA-F\\\\-"),
  runOf("\\d\\s,.eMmLlHhVvCcSsQqTtAaZz-", `(?<=["'])(?=[Mm] ?[\\d.-])`),
  runOf("\\w%+/=:,.~*!#-", "(?<=data:image/svg\\+xml[\\w;=-]{0,20},)"),
];
/** Wrapped base64 or hex, or a row of numbers. */
const DATA_LINE = /^(?:\s*["']?[\w+/=-]{60,}(?:\\n)?["']?[\s,+\\]*|(?:0x[\da-fA-F]{2}|[\d\s,.[\]eE+-])+)$/;

const DATA_FILE = /\.(?:csv|tsv|geojson|topojson|jsonl|ndjson|har|gpx|kml|svg)$/i;
const DATA_FOLDER = /(?:^|\/)(?:_*fixtures?_*|data|datasets?)\//i;
/** These say what is installed and run. */
const MANIFEST = /(?:^|\/)(?:package|composer|deno|devcontainer)\.json$/i;
const SCRIPTED_SVG = /<(?:\w+:)?(?:script|foreignObject)|\son[a-z]+\s*=|javascript:/i;

/** The numbers of the lines of a notebook's long outputs, in each version. */
export interface OutputLines {
  before: Set<number>;
  after: Set<number>;
}

/** Takes bulk data out of a file's diff, by the rules in docs/inputs.md. Every line that stays keeps its number. */
export function withoutBulkData(file: ChangedFile, outputs?: OutputLines): ChangedFile {
  if (file.skipReason) return file;
  const isOutput = ({ oldLine, newLine }: DiffLine): boolean =>
    (oldLine === null || !!outputs?.before.has(oldLine)) && (newLine === null || !!outputs?.after.has(newLine));
  const isData = ({ text }: DiffLine): boolean => text.length < MIN_RUN_CHARACTERS && DATA_LINE.test(text);

  const noOutputs = outputs ? file.hunks.flatMap((hunk) => foldRuns(hunk, isOutput, 1, "output")) : file.hunks;
  const noData = noOutputs
    .flatMap((hunk) => foldRuns(hunk, isData, MIN_RUN_LINES, "data"))
    .map((hunk) => mapText(hunk, withoutData));
  const hunks = noData.map((hunk) => mapText(hunk, cutLongLine));
  if (isBulkFile(file.path, noData)) return { ...file, hunks, skipReason: "bulk data" };

  const isLong = (line: string): boolean => line.length - 1 > MAX_LINE_CHARACTERS;
  const long = noData.filter(({ lines }) => lines.some(isLong)).flatMap(numberedLines);
  const added = long.find(({ mark, text }) => mark === "+" && isLong(mark + text));
  const leftOut = [
    differ(file.hunks, noOutputs) && "notebook outputs",
    differ(noOutputs, noData) && "bulk data",
    !added && long.length > 0 && "the rest of a very long line that the change does not add",
  ].filter((what) => what !== false);
  return {
    ...file,
    hunks,
    ...(leftOut.length > 0 && { leftOut: leftOut.join(", ") }),
    ...(added && { tooLong: { line: added.newLine ?? 0, characters: added.text.length } }),
  };
}

/** A line of a file as a diff shows it. */
export function shortenLine(line: string): string {
  return cutLongLine(withoutData(line));
}

function withoutData(line: string): string {
  if (line.length < MIN_RUN_CHARACTERS) return line;
  let text = line;
  // A notebook that was saved on one line.
  if (line.startsWith("{") && line.includes('"nbformat"')) {
    for (const { start, end } of longOutputs(line).toReversed())
      text = text.slice(0, start) + markFor(line.slice(start, end), "output") + text.slice(end);
  }
  const shorten = (run: string): string =>
    run.slice(0, KEPT_CHARACTERS) +
    markFor(run.slice(KEPT_CHARACTERS, -KEPT_CHARACTERS), "data") +
    run.slice(-KEPT_CHARACTERS);
  return DATA_RUNS.reduce((rest, pattern) => rest.replace(pattern, shorten), text);
}

function cutLongLine(line: string): string {
  if (line.length <= MAX_LINE_CHARACTERS) return line;
  return (
    line.slice(0, KEPT_OF_LONG_LINE).toWellFormed() + markFor(line.slice(KEPT_OF_LONG_LINE), "a line too long to show")
  );
}

function markFor(contents: string, what: string): string {
  return leftOutMark(`${plural(contents.length, "character")} of ${what}`, contents);
}

/** One mark stands for each run of such lines, in the place of the first that changed. */
function foldRuns(hunk: Hunk, belongs: (line: DiffLine) => boolean, minLines: number, what: string): Hunk[] {
  if (hunk.lines.length < minLines) return [hunk];
  const numbered = numberedLines(hunk);
  const lines: (string | null)[] = [...hunk.lines];
  let start = 0;
  for (let end = 0; end <= numbered.length; end++) {
    const line = numbered[end];
    if (line && belongs(line)) continue;
    if (end - start >= minLines) {
      const run = hunk.lines.slice(start, end);
      const changed = run.filter((each) => each[0] !== " ");
      lines.fill(null, start, end);
      const [first] = changed;
      const words = `${plural(changed.length, "changed line")} of ${what}`;
      if (first) lines[start + run.indexOf(first)] = first[0] + leftOutMark(words, changed.join("\n"));
    }
    start = end + 1;
  }
  return keepLines(hunk, lines);
}

function isBulkFile(path: string, hunks: Hunk[]): boolean {
  const isJson = /\.json$/i.test(path) && !MANIFEST.test(path);
  if (!isJson && !DATA_FILE.test(path)) return false;
  const lines = hunks.flatMap((hunk) => hunk.lines);
  if (lines.reduce((sum, line) => sum + line.length, 0) <= MAX_DATA_FILE_CHARACTERS) return false;
  if (/\.svg$/i.test(path)) return !lines.some((line) => line[0] === "+" && SCRIPTED_SVG.test(line));
  if (!isJson || TEST_FOLDER.test(path) || DATA_FOLDER.test(path)) return true;
  return lines.some((line) => line.length > MAX_DATA_FILE_CHARACTERS);
}

function mapText(hunk: Hunk, change: (text: string) => string): Hunk {
  if (hunk.lines.every((line) => line.length < MIN_RUN_CHARACTERS)) return hunk;
  return { ...hunk, lines: hunk.lines.map((line) => line[0] + change(line.slice(1))) };
}

/** Whether a change went missing between these. Unchanged lines that were dropped are no loss. */
function differ(before: Hunk[], after: Hunk[]): boolean {
  const changedIn = (hunks: Hunk[]): string[] => hunks.flatMap(({ lines }) => lines.filter((line) => line[0] !== " "));
  const kept = changedIn(after);
  return changedIn(before).some((line, index) => line !== kept[index]);
}
