/** A short output, such as a score or an error, is worth a reviewer's while. */
const MAX_OUTPUT_CHARACTERS = 2_000;
/** The keys that lead to a cell's outputs, and to the saved state of widgets. An array's item has none. */
const OUTPUT_PATHS = ['"cells"  "outputs"', '"metadata" "widgets"'];

export function isNotebook(path: string): boolean {
  return /\.ipynb$/i.test(path);
}

/** What lies between the brackets of each long output. `JSON.parse` alone gives no positions. */
export function longOutputs(notebook: string): { start: number; end: number }[] {
  if (!isJson(notebook)) return [];
  const outputs: { start: number; end: number }[] = [];
  const open: { key: string; start: number }[] = [];
  let key = "";
  // Escapes are blanked first, so that a string is whatever stands between two quotes.
  for (const { 0: token, index } of notebook.replace(/\\./g, "__").matchAll(/"[^"]*"|[{}[\],]/g)) {
    if (token === "{" || token === "[") open.push({ key, start: index + 1 });
    else if (token === "}" || token === "]") {
      const isOutput =
        open.length <= 4 &&
        OUTPUT_PATHS.includes(
          open
            .slice(1)
            .map((each) => each.key)
            .join(" "),
        );
      const start = open.pop()?.start ?? index;
      if (isOutput && index - start > MAX_OUTPUT_CHARACTERS) outputs.push({ start, end: index });
    }
    key = token.startsWith('"') ? token : "";
  }
  return outputs;
}

/** The numbers of the lines that lie wholly within a long output. */
export function outputLines(notebook: string): Set<number> {
  const lines = new Set<number>();
  let line = 1;
  let lineEnd = notebook.indexOf("\n");
  let lineStart = 0;
  for (const { start, end } of longOutputs(notebook)) {
    for (; lineEnd !== -1 && lineEnd < end; line++) {
      if (lineStart >= start) lines.add(line);
      lineStart = lineEnd + 1;
      lineEnd = notebook.indexOf("\n", lineStart);
    }
  }
  return lines;
}

/** A cell's code as the file holds it: as one string, or as a string for each line. */
export function storedForms(code: string): string[] {
  const escaped = code
    .trim()
    .split(/\r?\n/)
    .map((line) => JSON.stringify(line).slice(1, -1));
  return ['\\n",\n"', "\\n", '\\n","', '\\n", "'].map((lineBreak) => escaped.join(lineBreak));
}

/** Whether the notebook still opens with these lines in place of those. */
export function staysValid(notebook: string, { start, end }: { start: number; end: number }, lines: string): boolean {
  return isJson(
    notebook
      .split("\n")
      .toSpliced(start - 1, end - start + 1, lines)
      .join("\n"),
  );
}

function isJson(text: string): boolean {
  try {
    JSON.parse(text);
    return true;
  } catch {
    return false;
  }
}
