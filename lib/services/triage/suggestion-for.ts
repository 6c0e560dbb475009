import { AppError } from "@/lib/app-error";
import { REDACTED } from "@/lib/review/diff";
import type { Place } from "@/lib/review/finding";
import { fitSuggestion } from "@/lib/review/suggestion";

/** Refuses what cannot be offered, so that code which a person typed is never dropped unsaid. Null when it changes nothing. */
export function suggestionFor(
  { lines, originalCode }: Pick<Place, "lines" | "originalCode">,
  suggestedCode: string,
): string | null {
  if (lines?.side !== "head" || originalCode === null) {
    throw new AppError("invalid", "Code can be suggested only for lines of the new version. Put it in the details.");
  }
  if (originalCode.includes(REDACTED) || suggestedCode.includes(REDACTED)) {
    throw new AppError("invalid", "Code cannot be suggested for lines that hold a secret. Put it in the details.");
  }
  return fitSuggestion(originalCode, suggestedCode);
}
