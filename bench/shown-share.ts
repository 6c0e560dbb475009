import { REDACTED, type ChangedFile } from "@/lib/review/diff";

/**
 * The share of reviewable files whose every changed line is in some prompt, with or without its number and line-end marks.
 * It is read from the prompts and not from a tool's own report. A file with no changed lines only has to be named.
 */
export function shownShare(files: ChangedFile[], prompts: string[]): number {
  const sent = new Set(
    prompts.flatMap((prompt) =>
      prompt.split("\n").map((row) => row.replace(/^\d+ |⟦(CRLF|no newline at end of file)⟧/g, "").trimEnd()),
    ),
  );
  const reviewable = files.filter(({ skipReason }) => skipReason === null);
  const shown = reviewable.filter(({ path, hunks }) => {
    const changed = hunks.flatMap(({ lines }) => lines.filter((line) => line[0] !== " " && !line.includes(REDACTED)));
    return changed.every((line) => sent.has(line.trimEnd())) && prompts.some((prompt) => prompt.includes(path));
  });
  return shown.length / reviewable.length;
}
