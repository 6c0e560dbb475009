import { AppError } from "@/lib/app-error";
import type { Checkout } from "@/lib/ports/checkout";
import { anchorQuote } from "@/lib/review/anchor";
import { NO_PLACE, type Place } from "@/lib/review/finding";
import { splitLines } from "@/lib/review/suggestion";
import { readOrExplain } from "./read-tools";

export interface StatedPlace {
  file_path?: string;
  line?: number;
  original_code?: string;
  suggested_code?: string;
}

/** Turns where an author says that a defect is into where it is. Throws when the file or the quote is not there. */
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

  const headText = unreadable ? null : await readOrExplain(checkout, path, "head");
  if (quote === null) return placeByLine(path, headText ?? "", stated.line);

  const place = anchorQuote({
    path,
    headText,
    hunks: change?.hunks ?? [],
    quote,
    lineHint: stated.line ?? null,
    suggestedCode: stated.suggested_code ?? null,
  });
  if (place) return place;
  throw new AppError(
    "invalid",
    `original_code was not found in ${path}, at the head or among the deleted lines. Nothing was filed. ` +
      "Copy consecutive lines exactly, without line numbers or diff marks, and file it again.",
  );
}

/** Without a quote nothing vouches for the line, so no replacement is offered for it. */
function placeByLine(path: string, text: string, line: number | undefined): Place {
  const code = line ? splitLines(text)[line - 1] : undefined;
  if (!line || !code?.trim()) return { ...NO_PLACE, path };
  return { path, lines: { side: "head", start: line, end: line }, originalCode: code, suggestedCode: null };
}
