import { isUtf8 } from "node:buffer";
import type { Hunk } from "@/lib/review/diff";
import { checksum } from "@/lib/review/marks";
import { cleanText } from "./text";

export interface FilePatch {
  hunks: Hunk[];
  /** Git saw a NUL on one side, and printed no lines. */
  withheld: boolean;
  /** Set unless every line ends in LF. */
  lineEndings?: string;
}

/** A row of a hunk as git printed it. */
interface Row {
  text: string;
  ending: "LF" | "CRLF" | null;
  /** One character for each byte, if those are not UTF-8. */
  invalid?: string;
}

const HUNK_HEADER = /^@@ -(\d+)(?:,(\d+))? \+(\d+)(?:,(\d+))? @@ ?(.*)/s;
/** Git cuts a hunk's context at 80 bytes, then drops a character that the cut split. */
const CUT_CONTEXT_BYTES = 77;
const MAX_LISTED_BYTES = 16;

/** One entry for each `diff --git` section. Paths are not read here: the raw listing has them unquoted. */
export function parsePatch(patch: Buffer): FilePatch[] {
  const files: FilePatch[] = [];
  // Decoded file by file: one emoji would otherwise make V8 hold the whole diff at two bytes a character.
  for (let start = 0; start < patch.length;) {
    const end = patch.indexOf("\ndiff --git ", start) + 1 || patch.length;
    files.push(parseSection(patch.subarray(start, end)));
    start = end;
  }
  return files;
}

function parseSection(section: Buffer): FilePatch {
  const rawLines = isUtf8(section) ? null : section.toString("latin1").split("\n");
  const parts: { header: Hunk; rows: Row[] }[] = [];
  for (const [index, text] of section.toString().split("\n").entries()) {
    const rows = parts.at(-1)?.rows;
    const mark = text[0];
    if (mark === " " || mark === "+" || mark === "-") {
      const raw = rawLines?.[index];
      const invalid = raw && !isUtf8(Buffer.from(raw, "latin1")) ? raw : undefined;
      rows?.push({ text, ending: text.endsWith("\r") ? "CRLF" : "LF", invalid });
    } else if (mark === "\\") Object.assign(rows?.at(-1) ?? {}, { ending: null });
    else if (mark === "@") parts.push({ header: parseHunkHeader(text), rows: [] });
    else if (text.startsWith("Binary files ")) return { hunks: [], withheld: true };
  }
  const all = parts.flatMap(({ rows }) => rows);
  const isMixed = endingsOf(all).length > 1;
  const hunks = parts.map(({ header, rows }) => toHunk(header, rows, isMixed));
  return { hunks, withheld: false, lineEndings: describeEndings(all) };
}

function endingsOf(rows: Row[]): string[] {
  return ["LF", "CRLF"].filter((wanted) => rows.some(({ ending }) => ending === wanted));
}

function describeEndings(rows: Row[]): string | undefined {
  const endings = endingsOf(rows);
  if (endings.length < 2) return endings[0] === "CRLF" ? "CRLF line endings" : undefined;
  const without = (mark: string): string => endingsOf(rows.filter(({ text }) => text[0] !== mark)).join(" and ");
  const [before, after] = [without("+"), without("-")];
  return before && after && before !== after ? `line endings ${before} → ${after}` : "mixed line endings";
}

/** Each line is cleaned as the file's text is, and what that hides goes into its note. */
function toHunk(header: Hunk, rows: Row[], withEndings: boolean): Hunk {
  const notes: Record<number, string> = {};
  const atTop = { "-": header.oldStart === 1, "+": header.newStart === 1 };
  const lines = rows.map(({ text, ending, invalid }, index) => {
    const mark = text[0];
    const isFirst = mark === "+" || mark === "-" ? atTop[mark] : atTop["-"] && atTop["+"];
    if (mark !== "+") atTop["-"] = false;
    if (mark !== "-") atTop["+"] = false;
    const hasBom = isFirst && text[1] === "\uFEFF";
    const hasNul = text.includes("\0");
    if (ending === "LF" && !withEndings && !hasBom && !hasNul && !invalid) return text;

    const note = [
      hasBom && "starts with a BOM",
      hasNul && "␀ is a NUL byte",
      invalid && describeBytes(invalid),
      ending === null && text.endsWith("\r") && "ends in CR",
      ending === null ? "no newline at end of file" : withEndings && ending,
    ];
    if (note.some(Boolean)) notes[index] = note.filter(Boolean).join("; ");
    return cleanText(hasBom ? mark + text.slice(2) : text);
  });
  return { ...header, lines, ...(Object.keys(notes).length > 0 && { notes }) };
}

/** They all read as U+FFFD, so a change from one to another would not show. */
function describeBytes(raw: string): string {
  const bytes = raw.replace(/[\0-\x7f]+/g, "");
  const listed = [...bytes.slice(0, MAX_LISTED_BYTES)].map((byte) => byte.charCodeAt(0).toString(16).toUpperCase());
  const more = bytes.length > MAX_LISTED_BYTES ? ` and more, checksum ${checksum(bytes)}` : "";
  return `not UTF-8: bytes ${listed.join(" ")}${more}`;
}

/** Git prints a file that became a symlink or a submodule, or the reverse, as a deletion and then an addition. */
export function joinTypeChange(removal: FilePatch, addition: FilePatch): FilePatch {
  const { lineEndings } = addition;
  const withheld = removal.withheld || addition.withheld;
  const before = removal.hunks[0];
  const after = addition.hunks[0];
  if (!before || !after) return { withheld, lineEndings, hunks: [...removal.hunks, ...addition.hunks] };
  const { oldStart, oldLines } = before;
  const moved = Object.entries(after.notes ?? {}).map(([index, note]) => [Number(index) + oldLines, note]);
  const notes = { ...before.notes, ...Object.fromEntries(moved) };
  const hunk = { ...after, oldStart, oldLines, lines: before.lines.concat(after.lines), notes };
  return { withheld, lineEndings, hunks: [hunk] };
}

function parseHunkHeader(line: string): Hunk {
  const [, oldStart, oldLines = 1, newStart, newLines = 1, context = ""] = HUNK_HEADER.exec(line) ?? [];
  return {
    oldStart: Number(oldStart),
    oldLines: Number(oldLines),
    newStart: Number(newStart),
    newLines: Number(newLines),
    // The last word of a cut line may be most of a secret, which no rule would know any more.
    context: cleanText(Buffer.byteLength(context) < CUT_CONTEXT_BYTES ? context : context.replace(/\s*\S*$/, "")),
    lines: [],
  };
}
