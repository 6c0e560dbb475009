import { parseDocument } from "yaml";
import { z } from "zod";
import { AppError } from "@/lib/app-error";
import { closesItsBrackets, entriesOf, splitGlobs } from "./loose-yaml";

export interface FrontMatter {
  /** Cursor's `globs`, Copilot's `applyTo` or Claude's `paths`. */
  globs: string[];
  alwaysApply: boolean;
  description: string;
  /** By Copilot's `excludeAgent`. */
  notForReviews: boolean;
}

const textsSchema = z.preprocess(
  (value) => [value ?? []].flat(),
  z.array(z.union([z.string(), z.number(), z.boolean()]).transform(String)),
);

/** The header is null when there is none. Prose between two horizontal rules is not one. */
export function splitFrontMatter(content: string): { header: string | null; body: string } {
  const lines = content.trimStart().split("\n");
  const end = lines.findIndex((line, index) => index > 0 && line.trimEnd() === "---");
  const header = lines.slice(1, end).join("\n");
  const isHeader = lines[0]?.trimEnd() === "---" && end > 0 && (header.trim() === "" || /^[\w-]+ ?:/m.test(header));
  return isHeader
    ? {
        header,
        body: lines
          .slice(end + 1)
          .join("\n")
          .trim(),
      }
    : { header: null, body: content.trim() };
}

/** Throws an `AppError` when it cannot tell which files are meant. */
export function parseFrontMatter(header: string): FrontMatter {
  const entries = entriesOf(header);
  const valuesOf = (...keys: string[]): string[] =>
    entries.filter(({ key }) => keys.includes(key)).flatMap(({ yaml }) => asYaml(yaml) ?? asWritten(yaml));
  const globs = valuesOf("globs", "applyto", "paths").flatMap(splitGlobs);
  const broken = globs.find((glob) => !closesItsBrackets(glob) || /: /.test(glob));
  if (broken) throw new AppError("invalid", `In its front matter, ${broken.slice(0, 60)} is not a valid glob.`);
  return {
    globs,
    alwaysApply: valuesOf("alwaysapply")[0]?.toLowerCase() === "true",
    description: valuesOf("description").join(" ").trim(),
    notForReviews: valuesOf("excludeagent").includes("code-review"),
  };
}

function asYaml(entry: string): string[] | undefined {
  const document = parseDocument(entry, { logLevel: "error" });
  if (document.errors.length > 0 || document.warnings.length > 0) return undefined;
  try {
    return textsSchema.safeParse(Object.values(document.toJS() as object)[0]).data;
  } catch {
    return undefined;
  }
}

/** All three tools take `*.ts, {src,lib}/**` without quotes, which YAML refuses or misreads. */
function asWritten(entry: string): string[] {
  const value = entry
    .slice(entry.indexOf(":") + 1)
    .split("\n")
    .map((line) =>
      line
        .replace(/(?:^|\s)#.*/, "")
        .trim()
        .replace(/^- +/, ""),
    )
    .join("\n")
    .trim();
  return [value.replace(/^\[(.*)\]$/s, "$1")];
}
