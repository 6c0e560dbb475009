import type { Hunk } from "@/lib/review/diff";
import { cleanText } from "./text";

export interface FilePatch {
  hunks: Hunk[];
  /** Git saw a NUL on one side, and printed no lines. */
  withheld: boolean;
}

const HUNK_HEADER = /^@@ -(\d+)(?:,(\d+))? \+(\d+)(?:,(\d+))? @@ ?(.*)/s;
/** Git cuts a hunk's context at 80 bytes, then drops a character that the cut split. */
const CUT_CONTEXT_BYTES = 77;

/** One entry for each `diff --git` section. Paths are not read here: the raw listing has them unquoted. */
export function parsePatch(patch: Buffer): FilePatch[] {
  const files: FilePatch[] = [];
  // Decoded file by file: one emoji would otherwise make V8 hold the whole diff at two bytes a character.
  for (let start = 0; start < patch.length;) {
    const end = patch.indexOf("\ndiff --git ", start) + 1 || patch.length;
    files.push(parseSection(patch.toString("utf8", start, end)));
    start = end;
  }
  return files;
}

function parseSection(section: string): FilePatch {
  const hunks: Hunk[] = [];
  const clean = !/[\r\0\uFEFF]/.test(section);
  for (const line of section.split("\n")) {
    const mark = line[0];
    if (mark === " " || mark === "+" || mark === "-")
      hunks.at(-1)?.lines.push(clean ? line : mark + cleanText(line.slice(1)));
    else if (mark === "@") hunks.push(parseHunkHeader(line));
    else if (line.startsWith("Binary files ")) return { hunks: [], withheld: true };
  }
  return { hunks, withheld: false };
}

/** Git prints a file that became a symlink or a submodule, or the reverse, as a deletion and then an addition. */
export function joinTypeChange(removal: FilePatch, addition: FilePatch): FilePatch {
  const withheld = removal.withheld || addition.withheld;
  const before = removal.hunks[0];
  const after = addition.hunks[0];
  if (!before || !after) return { withheld, hunks: [...removal.hunks, ...addition.hunks] };
  const { oldStart, oldLines } = before;
  return { withheld, hunks: [{ ...after, oldStart, oldLines, lines: before.lines.concat(after.lines) }] };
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
