import type { Occurrence } from "./occurrence";
import { patternOf } from "./symbol-name";

const KEYWORDS =
  "def|defp|fn|fun|func|function|sub|class|struct|enum|trait|interface|protocol|module|object|record|type|model|view|mixin|message|const|let|var|val|define|table|TABLE";

/**
 * Matches the lines that look as if they define the name, in most languages: after a keyword, or before parameters
 * and a body. Written so that git reads it as JavaScript does.
 */
export function declarationPattern(name: string): string {
  const word = patternOf(name);
  const afterKeyword = `\\b(${KEYWORDS})[*]? +([(][^)]*[)] *|self[.])?${word}(\\W|$)`;
  const beforeBody = `^\\s*([A-Za-z_][A-Za-z0-9_<>,:*&?]* +)*[*&#]?(\\w+::)?${word}(<.*>)?[(][^;]*[)][^;()]*[{]\\s*$`;
  return `${afterKeyword}|${beforeBody}`;
}

/** A declaration found by pattern, without a parser. Its source is the lines that are indented under it. */
export function textDefinition(path: string, lines: string[], line: number): Occurrence {
  const text = lines[line - 1] ?? "";
  const depth = text.search(/\S/);
  const isInside = (next: string): boolean =>
    !next.trim() || next.search(/\S/) > depth || /^\s*(?:\{|\).*\{)$/.test(next);
  let end = line;
  while (end < lines.length && isInside(lines[end] ?? "")) end++;
  if (lines[end]?.search(/[})\]]|end\b/) === depth) end++;
  const source = lines
    .slice(line - 1, end)
    .join("\n")
    .trimEnd()
    .split("\n");
  return { path, line, text, role: "text", scope: [], source: { firstLine: line, lines: source, incidental: false } };
}
