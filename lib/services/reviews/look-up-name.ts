import { z } from "zod";
import { AppError } from "@/lib/app-error";
import type { Checkout } from "@/lib/ports/checkout";
import type { Side } from "@/lib/review/diff";
import { defineQuery } from "@/lib/services/use-case";
import { findDefinitions, findReferences, readIfPossible } from "@/lib/symbols/find-symbol";
import type { Occurrence } from "@/lib/symbols/occurrence";
import { symbolNameIn } from "@/lib/symbols/symbol-name";
import { checkoutOfSource, diffSourceSchema } from "./diff-source";

const MAX_DEFINITIONS = 5;
const MAX_USES = 50;
const LINES_AROUND = 2;
const MAX_DEFINITION_LINES = 30;
const MAX_COMMENT_LINES = 10;
const MAX_LINE_CHARACTERS = 300;

export interface Hit extends Pick<Occurrence, "path" | "line" | "role" | "scope"> {
  /** The code around it. */
  firstLine: number;
  lines: string[];
  /** How many more lines a definition has. */
  moreLines: number;
}

export interface HitList {
  /** The likeliest first. */
  hits: Hit[];
  /** How many were found, listed or not. */
  total: number;
}

export interface NameLookup {
  definitions: HitList;
  uses: HitList;
  /** How many files were searched as text, where a match may lie in a comment or a string. */
  textFiles: number;
  /** The name stands in more places than were examined. */
  capped: boolean;
}

/** What the agents' `find_definition` and `find_references` find, for a person. */
export const lookUpName = defineQuery({
  permission: "read",
  input: z.object({
    source: diffSourceSchema,
    name: z.string().max(300),
    side: z.enum(["head", "base"]).default("head"),
  }),
  async run(caller, { source, name, side }): Promise<NameLookup> {
    const checkout = await checkoutOfSource(caller, source);
    const symbol = symbolNameIn(name);
    if (!symbol) throw new AppError("invalid", "Give one name, such as total or Cart.total.");
    const query = { ...symbol, at: side };
    const [definitions, references] = await Promise.all([
      findDefinitions(checkout, query),
      findReferences(checkout, query),
    ]);
    // In a file that is not parsed, a definition is also a match of the text.
    const uses = references.found.filter(
      (use) => !definitions.found.some(({ path, line }) => path === use.path && line === use.line),
    );
    return {
      definitions: {
        hits: definitions.found.slice(0, MAX_DEFINITIONS).map(definitionHit),
        total: definitions.found.length,
      },
      uses: { hits: await withCodeAround(checkout, side, uses.slice(0, MAX_USES)), total: uses.length },
      textFiles: Math.max(definitions.textFiles, references.textFiles),
      capped: definitions.capped || references.capped,
    };
  },
});

function definitionHit(found: Occurrence): Hit {
  const { firstLine, lines } = found.source ?? { firstLine: found.line, lines: [found.text] };
  const from = Math.max(found.line - firstLine - MAX_COMMENT_LINES, 0);
  const to = from + MAX_DEFINITION_LINES;
  return hitOf(found, firstLine + from, lines.slice(from, to), Math.max(lines.length - to, 0));
}

async function withCodeAround(checkout: Checkout, side: Side, uses: Occurrence[]): Promise<Hit[]> {
  const files = new Map<string, string[] | undefined>();
  for (const path of new Set(uses.map(({ path }) => path))) {
    files.set(path, (await readIfPossible(checkout, path, side))?.trimEnd().split("\n"));
  }
  return uses.map((use) => {
    const first = Math.max(use.line - LINES_AROUND, 1);
    const around = files.get(use.path)?.slice(first - 1, use.line + LINES_AROUND);
    return around ? hitOf(use, first, around) : hitOf(use, use.line, [use.text]);
  });
}

function hitOf(
  { path, line, role, scope }: Occurrence,
  firstLine: number,
  lines: string[],
  moreLines: number = 0,
): Hit {
  const shortened = lines.map((text) =>
    text.length > MAX_LINE_CHARACTERS ? `${text.slice(0, MAX_LINE_CHARACTERS).toWellFormed()}…` : text,
  );
  return { path, line, role, scope, firstLine, lines: shortened, moreLines };
}
