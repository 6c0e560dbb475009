const MARK = /[*~[\]`<>\n]|(?<![a-z\d])_|_(?![a-z\d])/gi;
const MAX_LINES = 3_000;
const MAX_MARKS = 20_000;
const MAX_MARKS_IN_A_BLOCK = 2_500;
const MAX_TABLE_CELLS = 10_000;
const MAX_LIST_ITEMS = 2_500;

/**
 * Whether a text is better left unparsed. The Markdown parser's time grows with the square of the marks between two blank
 * lines, and with that of its headings or list items, so
 * that a description which fits in a pull request can keep it busy for many seconds.
 */
export function isCostlyMarkdown(markdown: string): boolean {
  const text = withoutFencedCode(markdown.split(/\r\n?|\n/)).join("\n");
  if (text.split("\n").length > MAX_LINES) return true;
  let [marks, squares, cells] = [0, 0, 0];
  for (const block of text.split(/\n[ \t]*\n/)) {
    const count = block.match(MARK)?.length ?? 0;
    const lines = block.split("\n");
    marks += count;
    squares += count ** 2;
    // A short row is filled up to the width of the table.
    cells += lines.length * lines.reduce((widest, line) => Math.max(widest, line.split("|").length - 1), 0);
  }
  const items = text.match(/(?<![^\s>])(?:[-+*]|\d{1,9}[.)])\s/g)?.length ?? 0;
  return marks > MAX_MARKS || squares > MAX_MARKS_IN_A_BLOCK ** 2 || cells > MAX_TABLE_CELLS || items > MAX_LIST_ITEMS;
}

/** Fenced code costs little. After HTML or an indented fence only the parser can tell what is code, so all of it counts. */
function withoutFencedCode(lines: string[]): string[] {
  const kept: string[] = [];
  let open: string | undefined;
  for (const [index, line] of lines.entries()) {
    if (open) {
      if (/^ {0,3}(`+|~+)[ \t]*$/.exec(line)?.[1]?.startsWith(open)) open = undefined;
    } else if (/^(?:[ \t]*<|[ \t]+(?:```|~~~))/.test(line)) {
      return kept.concat(lines.slice(index));
    } else {
      open = /^(?:`{3,}(?=[^`]*$)|~{3,})/.exec(line)?.[0];
      kept.push(line);
    }
  }
  return kept;
}

/** A thousand levels of quotes or lists take the parser many seconds, and a few thousand overflow the stack. */
export function nestsBlocksDeeply(markdown: string): boolean {
  return /^(?:[ \t]*(?:>|(?:[-+*]|\d+[.)])[ \t])){20}|^[ \t>]{100}/m.test(markdown);
}
