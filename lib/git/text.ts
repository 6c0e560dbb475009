import { decodeText, encodingOf } from "@/lib/util/decode-text";

/** As much as git looks at to call a file binary. */
export const SAMPLE_BYTES = 8_000;

/** Drops a BOM and the CR of each line ending. A NUL becomes visible: it hides from readers, and Postgres refuses it. */
export function cleanText(text: string): string {
  return text.replace(/^\uFEFF|\r(?=\n|$)/g, "").replaceAll("\0", "␀");
}

/** A file's contents as everything that reads it sees them. */
export function textOf(bytes: Buffer): string {
  return cleanText(decodeText(bytes));
}

/** UTF-16 is recoded. Anything else stays byte for byte, valid or not. */
export function asUtf8(bytes: Buffer): Buffer {
  return encodingOf(bytes) === "utf-8" ? bytes : Buffer.from(decodeText(bytes));
}

/**
 * Git calls any file with a NUL binary, so one such byte in a comment would hide a source file. Text with NULs in a few
 * places stays text here, and so does text with any number of them if the file was text before.
 */
export function isBinary(bytes: Buffer, before?: Buffer): boolean {
  const sample = bytes.subarray(0, SAMPLE_BYTES);
  if (!sample.includes(0)) return false;
  const text = decodeText(sample);
  const count = (pattern: RegExp): number => text.match(pattern)?.length ?? 0;
  const inFewPlaces = count(/[\0-\x08\x0e-\x1a\x1c-\x1f]+/g) <= 3 && !text.includes("\uFFFD");
  if (inFewPlaces && (text.includes("\n") || sample.length === SAMPLE_BYTES) && /[ -~]/.test(text)) return false;
  const unprintable = count(/[\x01-\x08\x0e-\x1a\x1c-\x1f\uFFFD]/g) / text.length;
  if (before?.length && !asUtf8(before).includes(0)) return unprintable > 0.25;
  return unprintable > 0.02 || count(/\0/g) / text.length > 0.05;
}
