export interface Span {
  start: number;
  end: number;
}

const LOOK_BACK = 200;
const QUOTE =
  /(?:[bru@$]|\[\]byte\(|[A-Za-z.]{0,20}(?:Secret|SecretStr|String|from|encode)\()?("""|'''|\\?["']|`|&quot;)/y;

/** @param pattern a sticky one */
export function matchAt(pattern: RegExp, text: string, at: number): RegExpExecArray | null {
  pattern.lastIndex = at;
  return pattern.exec(text);
}

/** What precedes an offset on its line, or the end of that. */
export function lineBefore(text: string, at: number): string {
  const before = text.slice(Math.max(0, at - LOOK_BACK), at);
  return before.slice(before.lastIndexOf("\n") + 1);
}

/** The contents of the string that opens here and closes on the same line. Within JSON its quotes may be escaped. */
export function quotedAt(text: string, at: number): (Span & { after: number }) | null {
  const [opening, quote] = matchAt(QUOTE, text, at) ?? [];
  if (!opening || !quote) return null;
  const start = at + opening.length;
  // A quote before one of these closes a string.
  if (matchAt(/\s|[,;)\]}](?:[\s"');]|$)|[+.,][\w$.]{1,40}[+.,)]["'\s;]/y, text, start)) return null;
  for (let end = start; end < text.length && text[end] !== "\n"; end++) {
    if (text.startsWith(quote, end)) return { start, end, after: end + quote.length };
    if (text[end] === "\\") end++;
  }
  return null;
}

/** The lines after that of `at` which are indented deeper than `indent`, trimmed. YAML lets a list start less deep. */
export function* blockAfter(text: string, at: number, indent: number): Generator<Span> {
  for (let from = text.indexOf("\n", at) + 1; from > 0; from = text.indexOf("\n", from) + 1) {
    const line = matchAt(/[^\n]*/y, text, from)?.[0].trimEnd() ?? "";
    if (line === "") continue;
    const depth = line.length - line.trimStart().length;
    if (depth + Number(line.startsWith("- ", depth)) <= indent) return;
    yield { start: from + depth, end: from + line.length };
  }
}
