import { z } from "zod";
import { AppError } from "@/lib/app-error";
import type { Checkout, Revision } from "@/lib/ports/checkout";
import { matchGlobs } from "@/lib/review/path-globs";
import { nameOf } from "@/lib/review/paths";
import { splitLines } from "@/lib/review/suggestion";
import { atSchema } from "./at-schema";
import { symbolTools } from "./symbol-tools";
import { defineTool, type Tool } from "./tool";

const MAX_CHARACTERS = 24_000;
const MAX_LINE_CHARACTERS = 2_000;
const MAX_MATCHES = 60;
const MAX_PATHS = 300;

const pathSchema = z.string().min(1).describe("From the repository's root.");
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
  return `${shown.join("\n")}\n(lines ${start}-${last} of ${lines.length})`;
}

/** The read-only view of the repository that every agent gets. */
export function readTools(checkout: Checkout): Tool[] {
  return [
    defineTool({
      name: "read_file",
      description: "Read a file, or a range of its lines, with line numbers.",
      schema: readFileSchema,
      run: async ({ path, start_line = 1, end_line = Infinity, at }) =>
        numberedExcerpt(await readOrExplain(checkout, path, at), start_line, end_line),
    }),
    defineTool({
      name: "search_code",
      description: "Search the whole repository. Gives path:line: text for each match.",
      schema: searchSchema,
      run: async ({ query, regex, ignore_case, glob, at }) => {
        const found = await checkout.search({
          pattern: query,
          regex,
          ignoreCase: ignore_case,
          glob,
          at,
          limit: MAX_MATCHES,
        });
        const rows = found.matches.map(({ path, line, text }) => `${path}:${line}: ${text.trim()}`);
        if (found.truncated) rows.push("(More matches exist: narrow the query or give a glob.)");
        return rows.join("\n") || "No match.";
      },
    }),
    ...symbolTools(checkout),
    defineTool({
      name: "list_files",
      description: "List the files under a folder, or those that match a glob.",
      schema: listSchema,
      run: async ({ path = "", glob, at }) => {
        const folder = path.replace(/^\.?\/|^\.$/, "").replace(/([^/])$/, "$1/");
        const matches = glob ? matchGlobs(glob.startsWith("!") ? ["**", glob] : [glob]) : (): boolean => true;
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
