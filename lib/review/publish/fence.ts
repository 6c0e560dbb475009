/** Fits one GitHub comment with room to spare for the text that frames it. */
export const MAX_BLOCK = 62_000;

/** Even a piece of nothing but backticks, between the two fences that it needs, stays under `MAX_BLOCK`. */
const PIECE = 20_000;

function fenceFor(code: string, shortest: number): string {
  const longestRun = (code.match(/`+/g) ?? []).reduce((longest, run) => Math.max(longest, run.length), 0);
  return "`".repeat(Math.max(shortest, longestRun + 1));
}

/** A code block that nothing in `code` can close. */
export function fenced(code: string, language: string = ""): string {
  const fence = fenceFor(code, 3);
  return `${fence}${language}\n${code === "" ? "" : `${code}\n`}${fence}`;
}

/** One code block, or several in a row where one would not fit a comment. */
export function codeBlocks(code: string, language: string = ""): string[] {
  const whole = fenced(code, language);
  return whole.length <= MAX_BLOCK ? [whole] : cut(code).map((piece) => fenced(piece, language));
}

export function codeSpan(code: string): string {
  const fence = fenceFor(code, 1);
  const padding = code.includes("`") ? " " : "";
  return [fence, code.replace(/[\r\n]/g, " "), fence].join(padding);
}

/** Cuts at line ends where there are any, and never inside a surrogate pair. */
function cut(text: string): string[] {
  const pieces: string[] = [];
  let rest = text;
  while (rest.length > PIECE) {
    const lineEnd = rest.lastIndexOf("\n", PIECE);
    const end = lineEnd > 0 ? lineEnd : PIECE - Number((rest.codePointAt(PIECE - 1) ?? 0) > 0xffff);
    pieces.push(rest.slice(0, end));
    rest = rest.slice(lineEnd > 0 ? end + 1 : end);
  }
  return [...pieces, rest];
}
