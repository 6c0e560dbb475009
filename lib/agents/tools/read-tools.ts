import { z } from "zod";
import { AppError } from "@/lib/app-error";
import type { Checkout, Revision, SearchResult } from "@/lib/ports/checkout";
import { splitLines } from "@/lib/review/suggestion";
import { matchScope } from "@/lib/util/path-globs";
import { nameOf } from "@/lib/util/paths";
import { symbolTools } from "./symbol-tools";
import { atSchema, defineTool, type Tool } from "./tool";

const MAX_CHARACTERS = 24_000;
const MAX_LINE_CHARACTERS = 2_000;
const MATCHES_PER_PAGE = 40;
const MAX_PATHS = 200;
const LOOKS_LIKE_REGEX = /\||\\[\w.([]|\.[*+]|^\^|\[\w-\w/;

const pathSchema = z.string().min(1);
const lineSchema = z.number().int().min(1).max(10_000_000);

const readFileSchema = z.object({
  path: pathSchema,
  start_line: lineSchema.optional(),
  end_line: lineSchema.optional(),
  at: atSchema,
});
const searchSchema = z.object({
  query: z.string().min(1),
  regex: z.boolean().default(false).describe("Otherwise the query is literal text."),
  ignore_case: z.boolean().default(false),
  glob: z.string().optional().describe("Only these paths, such as src/**/*.ts."),
  page: z.number().int().min(1).default(1),
  at: atSchema,
});
const listSchema = z.object({
  path: z.string().optional().describe("A folder; the root when left out."),
  glob: z.string().optional().describe("Such as **/*loader*."),
  at: atSchema,
});
const historySchema = z.object({
  path: pathSchema,
  start_line: lineSchema.optional().describe("With end_line: blame these lines instead of listing commits."),
  end_line: lineSchema.optional(),
  at: atSchema,
});

export async function readOrExplain(checkout: Checkout, path: string, at: Revision): Promise<string> {
  const text = await checkout.readFile(path, at);
  if (text !== null) return text;
  const name = nameOf(path);
  const similar = (await checkout.listFiles(at)).filter((other) => nameOf(other) === name).slice(0, 5);
  const hint = similar.length > 0 ? `Files of that name: ${similar.join(", ")}` : "Use list_files to find it.";
  throw new AppError("not_found", `There is no file ${path} at ${at}. ${hint}`);
}

function numberedExcerpt(text: string, start: number, end: number): string {
  const lines = splitLines(text.replace(/\n$/, ""));
  if (start > lines.length) throw new AppError("invalid", `The file has only ${lines.length} lines.`);
  if (end < start) throw new AppError("invalid", "end_line is before start_line.");
  const shown: string[] = [];
  let characters = 0;
  for (const line of lines.slice(start - 1, end)) {
    if (characters > MAX_CHARACTERS) break;
    const clipped = line.length > MAX_LINE_CHARACTERS ? `${line.slice(0, MAX_LINE_CHARACTERS)}… (line cut)` : line;
    shown.push(`${start + shown.length} ${clipped}`);
    characters += clipped.length + 6;
  }
  const last = start + shown.length - 1;
  const cut = last < Math.min(end, lines.length) ? `. The rest did not fit: ask for start_line ${last + 1}` : "";
  return `(Lines ${start}-${last} of ${lines.length}${cut}.)\n${shown.join("\n")}`;
}

/** A search that finds nothing is tried again as it was probably meant, which saves the model a turn. */
async function searchCode(checkout: Checkout, args: z.output<typeof searchSchema>): Promise<string> {
  const { query: pattern, regex, ignore_case: ignoreCase, glob, page, at } = args;
  const offset = (page - 1) * MATCHES_PER_PAGE;
  const asked = { pattern, regex, ignoreCase, glob, at, offset, limit: MATCHES_PER_PAGE };
  const found = await checkout.search(asked);
  if (found.total !== 0) return describeMatches(found, page);

  const asRegex = !regex && LOOKS_LIKE_REGEX.test(pattern);
  if (asRegex || !ignoreCase) {
    const how = asRegex ? "as a regular expression" : "in another letter case";
    try {
      const looser = await checkout.search({ ...asked, ...(asRegex ? { regex: true } : { ignoreCase: true }) });
      if (looser.total !== 0) return `No match as given. These match ${how}:\n${describeMatches(looser, page)}`;
    } catch (error) {
      if (!(error instanceof AppError)) throw error;
      return `No match as given. The search ${how} failed: ${error.message}`;
    }
  }
  const tried = asRegex ? ", as text or as a regular expression" : "";
  return `No match${glob ? ` in ${glob}` : ""}${tried}.`;
}

function describeMatches({ matches, total, isExact, truncated }: SearchResult, page: number): string {
  const rows = matches.map(({ path, line, text }) => `${path}:${line}: ${text.trim()}`);
  if (page === 1 && !truncated) return rows.join("\n");
  const next = truncated && rows.length > 0 ? ` Ask for page ${page + 1}, or narrow the search.` : "";
  return [
    `(Page ${page}: ${rows.length} of ${isExact ? "" : "about "}${total} matches, source files first.${next})`,
    ...rows,
  ].join("\n");
}

/** The read-only view of the repository that every agent gets. */
export function readTools(checkout: Checkout): Tool[] {
  return [
    defineTool({
      name: "read_file",
      description: "Read a range of a file's lines, or all of it.",
      schema: readFileSchema,
      run: async ({ path, start_line = 1, end_line = Infinity, at }) =>
        numberedExcerpt(await readOrExplain(checkout, path, at), start_line, end_line),
    }),
    defineTool({
      name: "search_code",
      description: "Search the whole repository. Gives path:line: text for each match.",
      schema: searchSchema,
      run: (args) => searchCode(checkout, args),
    }),
    ...symbolTools(checkout),
    defineTool({
      name: "list_files",
      description: "List the files under a folder, or those that match a glob.",
      schema: listSchema,
      run: async ({ path = "", glob, at }) => {
        const folder = path.replace(/^\.?\/|^\.$/, "").replace(/([^/])$/, "$1/");
        const matches = glob ? matchScope([glob]) : (): boolean => true;
        const paths = (await checkout.listFiles(at)).filter(
          (file) => file.startsWith(folder) && (matches(file) || matches(file.slice(folder.length))),
        );
        const more = paths.length > MAX_PATHS ? `\n(${paths.length - MAX_PATHS} more: name a folder or a glob.)` : "";
        return paths.slice(0, MAX_PATHS).join("\n") + more || "No such files.";
      },
    }),
    defineTool({
      name: "file_history",
      description: "The latest commits that changed a file or, given lines, the commit that last changed each line.",
      schema: historySchema,
      run: async ({ path, start_line, end_line, at }) => {
        const commits = start_line
          ? await checkout.blame(path, at, start_line, Math.min(end_line ?? start_line, start_line + 100))
          : await checkout.history(path, at, 15);
        const rows = commits.map((commit) => {
          const line = "line" in commit ? `${String(commit.line)}: ` : "";
          return `${line}${commit.sha.slice(0, 8)} ${commit.date.slice(0, 10)} ${commit.subject}`;
        });
        return rows.join("\n") || "No history.";
      },
    }),
  ];
}
