import { formatPatch, structuredPatch, type StructuredPatchHunk } from "diff";
import { exactTextOf } from "@/lib/agents/tools/edited-checkout";
import { cleanText } from "@/lib/git/text";
import type { Checkout } from "@/lib/ports/checkout";
import type { Edits } from "@/lib/ports/host-writer";
import type { Fix } from "@/lib/review/fix";
import { redact } from "@/lib/secrets/redact";

/** The search for a diff is quadratic in the lines that differ. Past this many, the whole file is replaced. */
const MAX_EDIT_LENGTH = 4_000;

/** For `git apply` at the head. It holds whatever secrets stand near the edits. */
export async function exactPatch(edits: Edits, checkout: Checkout): Promise<string> {
  let patch = "";
  for (const [path, text] of Object.entries(edits)) patch += diffOf(path, await exactTextOf(checkout, path), text);
  return patch;
}

/** Each side is redacted as a whole file, since a hunk may hold only the middle of a secret. */
export async function shownPatch(edits: Edits, checkout: Checkout): Promise<string> {
  let patch = "";
  for (const [path, text] of Object.entries(edits)) {
    const after = text === null ? null : await redact(cleanText(text), path);
    patch += diffOf(path, await checkout.readFile(path, "head"), after);
  }
  return patch;
}

/** Whether the exact patch has a line that the shown one hides. Redacting a patch by itself would miss a secret that only its whole file gives away. */
export function holdsSecret({ patch, shownPatch }: Pick<Fix, "patch" | "shownPatch">): boolean {
  const textOf = (line: string): string => cleanText(line.slice(1));
  const shown = new Set(shownPatch.split("\n").map(textOf));
  return patch.split("\n").some((line) => /^[ +-]/.test(line) && !shown.has(textOf(line)));
}

function diffOf(path: string, before: string | null, after: string | null): string {
  const options = { context: 3, maxEditLength: MAX_EDIT_LENGTH };
  const found = structuredPatch("", "", before ?? "", after ?? "", undefined, undefined, options);
  return formatPatch({
    isGit: true,
    isCreate: before === null,
    isDelete: after === null,
    oldFileName: before === null ? "/dev/null" : `a/${path}`,
    newFileName: after === null ? "/dev/null" : `b/${path}`,
    oldHeader: undefined,
    newHeader: undefined,
    hunks: found?.hunks ?? [replacement(before ?? "", after ?? "")],
  });
}

function replacement(before: string, after: string): StructuredPatchHunk {
  const [removed] = structuredPatch("", "", before, "").hunks;
  const [added] = structuredPatch("", "", "", after).hunks;
  return {
    oldStart: 1,
    oldLines: removed?.oldLines ?? 0,
    newStart: 1,
    newLines: added?.newLines ?? 0,
    lines: [...(removed?.lines ?? []), ...(added?.lines ?? [])],
  };
}
