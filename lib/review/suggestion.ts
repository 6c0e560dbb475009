import { REDACTED } from "./diff";
import { hasLeftOutMark } from "./marks";

export function splitLines(text: string): string[] {
  return text.split(/\r?\n/);
}

function indentOf(line: string): string {
  return line.slice(0, line.length - line.trimStart().length);
}

/** Without the blank lines before and after, which models and text areas add. */
export function codeLines(code: string): string[] {
  const lines = splitLines(code);
  const hasText = (line: string): boolean => line.trim() !== "";
  return lines.slice(Math.max(lines.findIndex(hasText), 0), lines.findLastIndex(hasText) + 1);
}

/** What lines hold that a replacement would destroy, since this text only stands for it. */
export function whyNoSuggestion(originalCode: string, suggestedCode: string): string | null {
  const both = `${originalCode}\n${suggestedCode}`;
  if (both.includes(REDACTED)) return "a secret";
  if (/[\uFFFD␀]/.test(both)) return "bytes that are not UTF-8 text";
  return hasLeftOutMark(both) ? "bulk data" : null;
}

/**
 * A replacement for the whole of `originalCode` that can be applied as it is, or null when there is none to offer.
 *
 * @param quote the original as the author wrote it, which shows how much indentation they left out
 */
export function fitSuggestion(
  originalCode: string,
  suggestedCode: string,
  quote: string = originalCode,
): string | null {
  if (whyNoSuggestion(originalCode, suggestedCode)) return null;
  const original = codeLines(originalCode);
  const fitted = reindent(codeLines(suggestedCode), original, codeLines(quote));
  const unchanged =
    fitted.length === original.length && fitted.every((line, index) => line.trimEnd() === original[index]?.trimEnd());
  return unchanged ? null : fitted.join("\n");
}

function reindent(suggestion: string[], original: string[], quote: string[]): string[] {
  const [first, ...rest] = suggestion;
  if (first === undefined) return suggestion;
  const wanted = indentOf(original[0] ?? "");
  const given = indentOf(first);
  if (given.length >= wanted.length) return suggestion;

  // Some indentation, though less than the original's, is deliberate as far as the quote had its own.
  const missing = given === "" ? wanted : wanted.slice(indentOf(quote[0] ?? "").length);
  const quoteLostOnlyFirst = quote.length > 1 && quote[0] !== original[0] && quote.at(-1) === original.at(-1);
  const closesAtWantedDepth =
    given === "" && /^[)\]}]/.test(rest.at(-1)?.replace(wanted, "") ?? "") && rest.at(-1)?.startsWith(wanted);
  if (quoteLostOnlyFirst || closesAtWantedDepth) return [missing + first, ...rest];
  return suggestion.map((line) => (line.trim() === "" ? "" : missing + line));
}
