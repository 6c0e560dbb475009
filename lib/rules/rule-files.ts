import path from "node:path/posix";
import { matchGlobs, type PathTest } from "@/lib/review/path-globs";

export interface Rule {
  /** Where it is written, for the reviewer to quote. */
  source: string;
  /** The paths that it governs, in words. */
  scope: string;
  appliesTo: PathTest;
  text: string;
}

/** Each captures the folder that the file governs. */
const RULE_FILES = [
  /^(.*\/)?\.(?:claude|github)\/(?:agents|claude|review|copilot-instructions)\.md$/i,
  /^(.*\/)?\.github\/instructions\/.+\.instructions\.md$/i,
  /^(.*\/)?\.cursor\/rules\/.+\.mdc?$/i,
  /^(.*\/)?(?:(?:agents|claude|review)\.md|\.cursorrules)$/i,
];

/** The folder that a rule file governs, ending in a slash or empty for the root; null for any other file. */
export function governedFolder(file: string): string | null {
  for (const pattern of RULE_FILES) {
    const match = pattern.exec(file);
    if (match) return match[1] ?? "";
  }
  return null;
}

/** Null for a file that is empty, or that only its editor's user can switch on. */
export function parseRuleFile(source: string, content: string): Rule | null {
  const folder = governedFolder(source) ?? "";
  const [, header = "", body = content] = /^\s*---\s*\n([\s\S]*?)\n---\s*(?:\n|$)([\s\S]*)/.exec(content) ?? [];
  const always = /^alwaysApply:\s*true/im.test(header);
  const globs = always ? [] : globsIn(header);
  const manual = source.endsWith(".mdc") && header !== "" && !always && globs.length === 0;
  if (manual || body.trim() === "") return null;
  const matches = globs.length > 0 ? matchGlobs(globs) : (): boolean => true;
  return {
    source,
    scope: globs.length > 0 ? globs.map((glob) => path.join(folder, glob)).join(", ") : folder || "every file",
    appliesTo: (file) => file.startsWith(folder) && matches(file.slice(folder.length)),
    text: body.trim(),
  };
}

/** Not read as YAML: Cursor writes `globs: *.ts,*.tsx` unquoted, which YAML refuses. */
function globsIn(header: string): string[] {
  const value = /^(?:globs|applyTo):(.*(?:\n\s*- .*)*)/im.exec(header)?.[1] ?? "";
  const items = value
    .trim()
    .replace(/^\[(.*)\]$/, "$1")
    .split(/,(?![^{]*})|\n/);
  return items
    .map((item) =>
      item
        .trim()
        .replace(/^- +/, "")
        .replace(/^["']|["']$/g, ""),
    )
    .filter(Boolean);
}
