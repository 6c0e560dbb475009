import type { ChangedFile } from "@/lib/review/diff";
import type { Slice } from "@/lib/review/plan";
import type { FileDelta } from "@/lib/review/rereview/delta";
import type { RunSettings } from "@/lib/review/run-settings";
import { printablePath, renderSlices } from "./render-diff";
import { clip, untrusted, withoutHtmlComments } from "./untrusted";

const MAX_DESCRIPTION_CHARACTERS = 8_000;
const MAX_OTHER_FILES = 100;

export interface Change extends Pick<RunSettings, "title" | "description"> {
  files: ChangedFile[];
  deltas?: Map<string, FileDelta>;
}

/** The change's own words, the diff of `slices`, and the names of the files that this leaves out. */
export function describeChange({ title, description, files, deltas }: Change, slices: Slice[]): string {
  const words = `${withoutHtmlComments(title)}\n\n${withoutHtmlComments(description)}`.trim();
  const sections = [`# The change\n${untrusted("title and description", clip(words, MAX_DESCRIPTION_CHARACTERS))}`];
  if (slices.length > 0) sections.push(`# The diff\n${untrusted("diff", renderSlices(files, slices, deltas))}`);

  const shown = new Set(slices.map(({ path }) => path));
  const others = files.filter(({ path }) => !shown.has(path));
  if (others.length > 0) {
    const rows = others
      .slice(0, MAX_OTHER_FILES)
      .map(({ path, status, skipReason }) => `${printablePath(path)} (${skipReason ?? status})`);
    if (others.length > rows.length) rows.push(`and ${others.length - rows.length} more`);
    sections.push(`# Also changed, and not shown here\n${untrusted("paths", rows.join("\n"))}`);
  }
  return sections.join("\n\n");
}
