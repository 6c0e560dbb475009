import pLimit from "p-limit";
import { AppError } from "@/lib/app-error";
import type { Checkout, Revision, SearchResult } from "@/lib/ports/checkout";
import { kindOf } from "@/lib/review/file-kind";
import { groupBy } from "@/lib/util/collections";
import { grammarOf } from "./grammars";
import type { Occurrence } from "./occurrence";
import { loadParser } from "./parser";
import type { SymbolName } from "./symbol-name";
import { syntaxOccurrences } from "./syntax-occurrences";
import { declarationPattern, textDefinition } from "./text-occurrences";

const MAX_MATCHES = 1_000;
const MAX_FILES = 40;
const MAX_PARSED_CHARACTERS = 1_000_000;
const PARALLEL_READS = 4;

type Match = SearchResult["matches"][number];

export interface SymbolQuery extends SymbolName {
  glob?: string;
  at: Revision;
}

export interface SymbolSearch {
  /** The likeliest first. */
  found: Occurrence[];
  parsedFiles: number;
  textFiles: number;
  /** Some file would have been parsed if the parser had loaded. */
  parserMissing: boolean;
  /** The name stands in more places than were examined. */
  capped: boolean;
}

interface DefinitionSearch extends SymbolSearch {
  /** False when the named owner has no such member, and the results are all definitions with that name. */
  ownerMatched: boolean;
  /** The lines that hold the name. Macros, fields and the like are defined in ways that only these show. */
  mentions: Match[];
}

export async function findDefinitions(checkout: Checkout, query: SymbolQuery): Promise<DefinitionSearch> {
  const { name, owner, glob, at } = query;
  const pattern = declarationPattern(name);
  const declaration = new RegExp(pattern);
  const words = await searchWord(checkout, query);
  // The uses of a common name can fill the search before it reaches the definition.
  const more = words.truncated ? await checkout.search({ pattern, regex: true, glob, at, limit: MAX_MATCHES }) : null;
  const score = ({ path, text }: Match): number => 4 * Number(declaration.test(text)) + 2 * mentions(path, owner);
  const search = await examine(checkout, query, more ? [words, more] : [words], score);

  const all = search.found.filter(({ source }) => source);
  const owned = all.filter((each) => belongsTo(each, owner));
  const candidates = owned.length > 0 ? owned : all;
  const proper = candidates.filter(({ source }) => !source?.incidental);
  const found = ranked(proper.length > 0 ? proper : candidates, ({ role, path, scope }) => [
    Number(kindOf(path) !== "source"),
    Number(role === "text"),
    scope.length,
  ]);
  return {
    ...search,
    found: withoutNested(found),
    mentions: words.matches,
    ownerMatched: owned.length > 0 || all.length === 0,
  };
}

/** A constructor is already shown with its class. */
function withoutNested(definitions: Occurrence[]): Occurrence[] {
  const holds = ({ path, source }: Occurrence, inner: Occurrence): boolean =>
    path === inner.path &&
    source !== undefined &&
    source.firstLine < (inner.source?.firstLine ?? 0) &&
    inner.line < source.firstLine + source.lines.length;
  return definitions.filter((inner) => !definitions.some((outer) => holds(outer, inner)));
}

/** Types are not resolved, so naming an owner only ranks the uses that mention it first. */
export async function findReferences(checkout: Checkout, query: SymbolQuery): Promise<SymbolSearch> {
  const { name, owner } = query;
  const score = ({ text }: Match): number => 4 * mentions(text, owner) + 2 * Number(text.includes(`${name}(`));
  const search = await examine(checkout, query, [await searchWord(checkout, query)], score);
  const uses = ranked(
    search.found.filter(({ role }) => role !== "definition"),
    ({ role, path, text, scope }) => [
      ["call", "use", "import", "text"].indexOf(role),
      -mentions([text, ...scope].join(" "), owner),
      Number(kindOf(path) !== "source"),
    ],
  );
  const byLine = groupBy(uses, ({ path, line }) => `${line} ${path}`);
  return { ...search, found: [...byLine.values()].flatMap((same) => same.slice(0, 1)) };
}

function searchWord(checkout: Checkout, { name, glob, at }: SymbolQuery): Promise<SearchResult> {
  return checkout.search({ pattern: name, wholeWord: true, glob, at, limit: MAX_MATCHES });
}

/** Reads the files whose matches score highest. */
async function examine(
  checkout: Checkout,
  { name, at }: SymbolQuery,
  results: SearchResult[],
  score: (match: Match) => number,
): Promise<SymbolSearch> {
  const matches = ranked(
    results.flatMap((result) => result.matches),
    (match) => [Number(kindOf(match.path) === "docs"), -score(match) - Number(kindOf(match.path) === "source")],
  );
  const files = [...groupBy(matches, ({ path }) => path)];
  const declaration = new RegExp(declarationPattern(name));
  const search = { parsedFiles: 0, textFiles: 0, parserMissing: false };

  const found = await pLimit(PARALLEL_READS).map(files.slice(0, MAX_FILES), async ([path, hits]) => {
    const grammar = grammarOf(path);
    const parse = grammar && (await loadParser());
    search.parserMissing ||= parse === null;
    const declares = ({ text }: Match): boolean => kindOf(path) !== "docs" && declaration.test(text);
    const text = parse || hits.some(declares) ? await readIfPossible(checkout, path, at) : null;
    const lines = text?.split("\n") ?? [];
    if (grammar && parse && text && text.length <= MAX_PARSED_CHARACTERS) {
      search.parsedFiles++;
      return syntaxOccurrences({ path, lines, grammar, root: await parse(grammar.language, text) }, name);
    }
    search.textFiles++;
    return [...new Map(hits.map((hit) => [hit.line, hit])).values()]
      .sort((a, b) => a.line - b.line)
      .map((hit): Occurrence =>
        text && declares(hit) ? textDefinition(path, lines, hit.line) : { ...hit, role: "text", scope: [] },
      );
  });
  return {
    ...search,
    found: found.flat(),
    capped: files.length > MAX_FILES || results.some(({ truncated }) => truncated),
  };
}

/** A file that is too large to read still has its matches. */
export function readIfPossible(checkout: Checkout, path: string, at: Revision): Promise<string | null> {
  return checkout.readFile(path, at).catch((error: unknown) => {
    if (error instanceof AppError && error.code === "too_large") return null;
    throw error;
  });
}

/** A member belongs to its class. What stands at the top of a file belongs to that file and to its folder. */
function belongsTo({ path, scope, role }: Occurrence, owner: string | null): boolean {
  if (owner === null || scope.length > 0) return owner === null || scope.at(-1) === owner;
  // A file that is not parsed shows no class, but `BlockedEmail` is likely to live in `blocked_email.rb`.
  const plain = (name: string): string => (role === "text" ? name.toLowerCase().replace(/[_-]/g, "") : name);
  return plain(path)
    .replace(/\.\w+$/, "")
    .split("/")
    .slice(-2)
    .includes(plain(owner));
}

function mentions(text: string, owner: string | null): number {
  return Number(owner !== null && text.toLowerCase().includes(owner.toLowerCase()));
}

/** Lowest ranks first, the first rank weighing most. Ties keep their order. */
function ranked<Item>(items: Item[], ranksOf: (item: Item) => number[]): Item[] {
  return items
    .map((item) => ({ item, ranks: ranksOf(item) }))
    .sort((a, b) => a.ranks.map((rank, index) => rank - (b.ranks[index] ?? 0)).find(Boolean) ?? 0)
    .map(({ item }) => item);
}
