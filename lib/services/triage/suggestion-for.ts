import { AppError } from "@/lib/app-error";
import type { Place } from "@/lib/review/finding";
import { splitLines, whyNoSuggestion } from "@/lib/review/suggestion";

/**
 * A person's code stays as they typed it, since its indentation may be the very fix. What cannot be offered is refused,
 * and so never dropped unsaid. Null when it is the original, character for character.
 */
export function suggestionFor(
  { lines, originalCode }: Pick<Place, "lines" | "originalCode">,
  suggestedCode: string,
): string | null {
  if (lines?.side !== "head" || originalCode === null) {
    throw new AppError("invalid", "Code can be suggested only for lines of the new version. Put it in the details.");
  }
  const obstacle = whyNoSuggestion(originalCode, suggestedCode);
  if (obstacle) {
    throw new AppError("invalid", `Code cannot be suggested for lines that hold ${obstacle}. Put it in the details.`);
  }
  const [original, typed] = [splitLines(originalCode).join("\n"), splitLines(suggestedCode).join("\n")];
  if (typed === original) return null;
  // Copied lines bring their last line break along. It is a blank line only where the original has one, or nothing else changes.
  const bare = typed.replace(/(?<=[^\n])\n$/, "");
  return original.endsWith("\n") || bare === original ? typed : bare;
}
