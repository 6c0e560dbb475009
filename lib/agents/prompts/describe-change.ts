import type { ChangedFile } from "@/lib/review/diff";
import type { FileDelta, Slice } from "@/lib/review/plan";
import type { RunSettings } from "@/lib/review/run-settings";
import { clip } from "./clip";
import { printablePath, renderSlices } from "./render-diff";
import { untrusted, withoutHtmlComments } from "./untrusted";

const MAX_DESCRIPTION_CHARACTERS = 8_000;
const MAX_OTHER_FILES = 100;

export interface Change extends Pick<RunSettings, "title" | "description"> {
  /** By path. */
  files: Map<string, ChangedFile>;
  deltas?: Map<string, FileDelta>;
}

/** The change's title and description, the diff of `slices`, and the names of the files that are not shown. */
export function describeChange({ title, description, files, deltas }: Change, slices: Slice[]): string {
  const words = `${withoutHtmlComments(title)}\n\n${withoutHtmlComments(description)}`.trim();
  const sections = [`# The change\n${untrusted("title and description", clip(words, MAX_DESCRIPTION_CHARACTERS))}`];
  const paths = new Set(slices.map(({ path }) => path));
  const shown = [...paths].flatMap((path) => files.get(path) ?? []);
  if (slices.length > 0) sections.push(`# The diff\n${untrusted("diff", renderSlices(shown, slices, deltas))}`);

  const rows: string[] = [];
  for (const { path, status, skipReason } of files.values()) {
    if (rows.length === MAX_OTHER_FILES) break;
    if (!paths.has(path)) rows.push(`${printablePath(path)} (${skipReason ?? status})`);
  }
  const unlisted = files.size - shown.length - rows.length;
  if (unlisted > 0) rows.push(`and ${unlisted} more`);
  if (rows.length > 0) sections.push(`# Also changed, and not shown here\n${untrusted("paths", rows.join("\n"))}`);
  return sections.join("\n\n");
}
