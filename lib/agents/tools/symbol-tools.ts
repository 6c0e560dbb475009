import { z } from "zod";
import type { Checkout } from "@/lib/ports/checkout";
import { findDefinitions, findReferences, type SymbolSearch } from "@/lib/symbols/find-symbol";
import type { Occurrence } from "@/lib/symbols/occurrence";
import { parseSymbolName } from "@/lib/symbols/symbol-name";
import { groupBy } from "@/lib/util/collections";
import { plural } from "@/lib/util/format";
import { atSchema, defineTool, type Tool } from "./tool";

const MAX_SOURCES = 4;
/** Shared by the definitions that one answer shows. */
const MAX_SOURCE_CHARACTERS = 10_000;
const MAX_ROWS = 50;
const MAX_MENTIONS = 15;
const MAX_LINE_CHARACTERS = 240;

const HEADINGS: Record<Occurrence["role"], string> = {
  call: "Calls",
  use: "Other uses",
  import: "Imports and exports",
  text: "Text matches",
  definition: "Definitions",
};

const symbolSchema = z.string().min(1).max(300).describe("Such as total, Cart.total or billing.Charge.");
const definitionSchema = z.object({
  symbol: symbolSchema,
  path: z.string().optional().describe("Only definitions in this file or folder."),
  at: atSchema,
});
const referencesSchema = z.object({
  symbol: symbolSchema,
  glob: z.string().optional().describe("Only these paths, such as src/**/*.ts."),
  at: atSchema,
});

export function symbolTools(checkout: Checkout): Tool[] {
  return [
    defineTool({
      name: "find_definition",
      description: "The place and source of a function, class, method, type, field or constant.",
      schema: definitionSchema,
      run: async ({ symbol, path, at }) => {
        const query = { ...parseSymbolName(symbol), at };
        const inPath = await findDefinitions(checkout, { ...query, glob: path });
        // Models often give the file in which they saw the name used.
        const widened = Boolean(path) && inPath.found.length === 0;
        const search = widened ? await findDefinitions(checkout, query) : inPath;
        return paragraphs(
          widened && `Nothing in ${path} defines it, so the whole repository was searched.`,
          !search.ownerMatched && `No ${query.name} was found within ${query.owner}. These have the same name:`,
          describeDefinitions(search.found) || `No definition of ${query.name} found at ${at}.`,
          search.found.length === 0 &&
            describeRows(
              search.mentions.map((match) => ({ ...match, role: "text", scope: [] })),
              MAX_MENTIONS,
            ),
          describeMethod(search, "path"),
        );
      },
    }),
    defineTool({
      name: "find_references",
      description: "The callers and other uses of a name, each with the function that it is in. Calls come first.",
      schema: referencesSchema,
      run: async ({ symbol, glob, at }) => {
        const query = { ...parseSymbolName(symbol), glob, at };
        const search = await findReferences(checkout, query);
        const isAmbiguous = query.owner !== null && search.found.length > 0;
        return paragraphs(
          describeRows(search.found) || `No use of ${query.name} found at ${at}.`,
          isAmbiguous && `(Types are not resolved: this is any ${query.name}, with mentions of ${query.owner} first.)`,
          describeMethod(search, "glob"),
        );
      },
    }),
  ];
}

function paragraphs(...parts: (string | false)[]): string {
  return parts.filter(Boolean).join("\n\n");
}

function clip(line: string): string {
  return line.length > MAX_LINE_CHARACTERS ? `${line.slice(0, MAX_LINE_CHARACTERS).toWellFormed()}… (line cut)` : line;
}

function placeOf({ path, line, scope }: Occurrence): string {
  return `${path}:${line}${scope.length > 0 ? ` in ${scope.join(".")}` : ""}`;
}

function describeDefinitions(found: Occurrence[]): string {
  const alike = [...groupBy(found, ({ source }) => source?.lines.map((line) => line.trim()).join("\n")).values()];
  const copiesOf = new Map(
    alike.slice(0, MAX_SOURCES).flatMap(([first, ...copies]) => (first ? [[first, copies]] : [])),
  );
  const shown = [...copiesOf.keys()];
  let left = MAX_SOURCE_CHARACTERS;
  const sources = new Map<Occurrence, string>();
  // The short ones go first, so that what they leave of their share goes to the long ones.
  for (const each of shown.toSorted((a, b) => (a.source?.lines.length ?? 0) - (b.source?.lines.length ?? 0))) {
    const source = describeSource(each, left / (shown.length - sources.size));
    sources.set(each, source);
    left -= source.length;
  }
  return paragraphs(
    ...[...copiesOf].map(([each, copies]) => {
      const also = copies.length > 0 ? `\n(The same code is at ${clip(copies.map(placeOf).join(", "))}.)` : "";
      return `${placeOf(each)}\n${sources.get(each)}${also}`;
    }),
    describeRows(
      alike
        .slice(MAX_SOURCES)
        .flat()
        .map((each) => ({ ...each, role: "definition" })),
    ),
  );
}

function describeSource({ source, line }: Occurrence, characters: number): string {
  const { firstLine = line, lines = [] } = source ?? {};
  const rows = lines.map((text, index) => `${firstLine + index} ${clip(text)}`);
  // A long comment must not crowd out the code under it.
  const start = rows.join("\n").length > characters ? Math.max(line - firstLine - 10, 0) : 0;
  let end = start;
  for (let used = 0; end < rows.length && used < characters; end++) used += (rows[end]?.length ?? 0) + 1;
  const rest = `(Cut: read_file has the rest, lines ${firstLine + end}-${firstLine + rows.length - 1}.)`;
  return [...rows.slice(start, end), ...(end < rows.length ? [rest] : [])].join("\n");
}

function describeRows(found: Occurrence[], most: number = MAX_ROWS): string {
  const sections = [...groupBy(found.slice(0, most), ({ role }) => role)].map(([role, rows]) =>
    [`${HEADINGS[role]}:`, ...rows.map((row) => `${placeOf(row)}: ${clip(row.text.trim())}`)].join("\n"),
  );
  return paragraphs(...sections, found.length > most && `(Capped: ${found.length - most} more are not shown.)`);
}

function describeMethod({ parsedFiles, textFiles, parserMissing, capped }: SymbolSearch, narrower: string): string {
  const notes = [
    parsedFiles > 0 && `Parsed ${plural(parsedFiles, "file")}, leaving out comments and strings.`,
    parserMissing && "The parser could not be loaded on this machine.",
    textFiles > 0 && `Text search in ${plural(textFiles, "file")}, which may match comments and strings.`,
    parsedFiles + textFiles === 0 && "A text search found that word in no file.",
    capped && `Capped: the name is in more places than were examined. Give a ${narrower} to see the others.`,
  ];
  return `(${notes.filter(Boolean).join(" ")})`;
}
