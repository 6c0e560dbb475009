import { AppError } from "@/lib/app-error";
import type { Checkout } from "@/lib/ports/checkout";
import { anchorQuote } from "@/lib/review/anchor";
import { shortenLine } from "@/lib/review/bulk-data";
import { numberedLines, type ChangedFile } from "@/lib/review/diff";
import { NO_PLACE, type Place } from "@/lib/review/finding";
import { withoutMarks } from "@/lib/review/marks";
import { isNotebook, staysValid, storedForms } from "@/lib/review/notebook";
import { splitLines } from "@/lib/review/suggestion";
import { readOrExplain } from "./read-tools";

export interface StatedPlace {
  file_path?: string;
  line?: number;
  original_code?: string;
  suggested_code?: string;
}

/**
 * Resolves the location that an author gave to actual lines. Throws when the file or the quoted code does not exist.
 */
export async function placeFinding(checkout: Checkout, stated: StatedPlace): Promise<Place> {
  const quote = stated.original_code?.trim() ? stated.original_code : null;
  if (!stated.file_path) {
    if (quote !== null) throw new AppError("invalid", "original_code needs the file_path that it is quoted from.");
    return NO_PLACE;
  }
  const named = stated.file_path.replace(/^\.\//, "");
  const changes = await checkout.changes();
  const change =
    changes.find(({ path }) => path === named) ?? changes.find(({ previousPath }) => previousPath === named);
  const path = change?.path ?? named;
  const unreadable = change?.status === "deleted" || change?.modeNote === "submodule" || change?.modeNote === "symlink";
  if (quote === null && change && (unreadable || change.skipReason || !stated.line)) return { ...NO_PLACE, path };

  const headText = unreadable ? null : await readHead(checkout, path, change);
  if (quote === null) return placeByLine(path, headText ?? "", stated.line);

  const where = { path, headText, hunks: change?.hunks ?? [], lineHint: stated.line ?? null };
  for (const [reading, suggestedCode] of readingsOf(path, quote, stated.suggested_code ?? null)) {
    const place = anchorQuote({ ...where, quote: reading, suggestedCode });
    if (place) return canApply(place, headText ?? "", change) ? place : { ...place, suggestedCode: null };
  }
  throw new AppError(
    "invalid",
    `original_code was not found in ${path}, at the head or among the deleted lines. Nothing was filed. ` +
      "Copy consecutive lines exactly, without line numbers or diff marks, and file it again.",
  );
}

/** Of a file that is too large to read, such as a notebook full of plots, the lines that its diff shows. */
async function readHead(checkout: Checkout, path: string, change: ChangedFile | undefined): Promise<string> {
  try {
    return await readOrExplain(checkout, path, "head");
  } catch (error) {
    if (!change || !(error instanceof AppError && error.code === "too_large")) throw error;
    const lines: string[] = [];
    for (const { newLine, text } of change.hunks.flatMap(numberedLines)) if (newLine) lines[newLine - 1] = text;
    return lines.join("\n");
  }
}

/** The quote and its replacement as given, then without a diff's marks, then as a notebook stores a cell's code. */
function readingsOf(path: string, quote: string, suggested: string | null): [string, string | null][] {
  const plain = suggested && withoutMarks(suggested);
  const stored = isNotebook(path) ? storedForms(quote) : [];
  return [
    [quote, quote.includes("⟦") ? suggested : plain],
    [withoutMarks(quote), plain],
    ...stored.map((form, index): [string, string | null] => [form, plain && (storedForms(plain)[index] ?? null)]),
  ];
}

/** A suggestion is applied as UTF-8, and must leave a notebook one that opens. */
function canApply({ path, lines, suggestedCode }: Place, headText: string, change: ChangedFile | undefined): boolean {
  if (!lines || suggestedCode === null) return true;
  if (change?.encoding === "UTF-16" || (change?.encoding && /[^\0-\x7f]/.test(suggestedCode))) return false;
  return !isNotebook(path ?? "") || staysValid(headText, lines, suggestedCode);
}

/** Without a quote the line number cannot be verified, so no replacement is offered. */
function placeByLine(path: string, text: string, line: number | undefined): Place {
  const code = line ? splitLines(text)[line - 1] : undefined;
  if (!line || !code?.trim()) return { ...NO_PLACE, path };
  return {
    path,
    lines: { side: "head", start: line, end: line },
    originalCode: shortenLine(code),
    suggestedCode: null,
  };
}
