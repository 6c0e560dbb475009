import { createHash } from "node:crypto";
import type { AddedSecret } from "@/lib/ports/checkout";
import { numberedLines, REDACTED, type ChangedFile } from "@/lib/review/diff";
import { findSecrets } from "@/lib/secrets/redact";
import type { Secret } from "@/lib/secrets/secret";
import { textOf } from "./text";

export const MAX_BINARY_BYTES = 2 * 1024 * 1024;

export interface Versions {
  before: string;
  after: string;
}

/** Redaction has scanned every hunk already, so only a file that it marked, or whose hunks are withheld, can add one. */
export function mayAddSecret(file: ChangedFile): boolean {
  if (hasNoHunks(file)) return file.status !== "deleted";
  return file.hunks.some(({ lines }) => lines.some((line) => line.startsWith("+") && line.includes(REDACTED)));
}

function hasNoHunks({ skipReason }: ChangedFile): boolean {
  return skipReason === "credential file" || skipReason === "binary";
}

/** As `strings` reads a file, line for line. Without its NULs, UTF-16 text shows its secrets too. */
function readableRuns(bytes: Buffer): string {
  const lines = bytes.toString("latin1").replaceAll("\0", "").split("\n");
  return lines.map((line) => line.match(/[\t -~]{8,}/g)?.join(" ") ?? "").join("\n");
}

/** What is searched of one version of a file. */
export function scannedText(file: ChangedFile, bytes: Buffer): string {
  return hasNoHunks(file) && bytes.includes(0) ? readableRuns(bytes) : textOf(bytes);
}

/** Each distinct value once, at the first added line that holds it. */
export async function secretsAddedTo(file: ChangedFile, versions: Versions): Promise<AddedSecret[]> {
  const { after } = versions;
  const added = addedLines(file, versions);
  const found = new Map<string, AddedSecret>();
  let position = 0;
  let line = 1;
  const lineAt = (offset: number): number => {
    for (; position < offset; position++) if (after[position] === "\n") line++;
    return line;
  };
  for (const { kind, start, end, confident } of joinLines(after, await findSecrets(after, file.path))) {
    const first = lineAt(start);
    const last = lineAt(end - 1);
    const at = Array.from({ length: last - first + 1 }, (_, index) => first + index).find((it) => added.has(it));
    const digest = createHash("sha256").update(after.slice(start, end)).digest("hex");
    const isNews = !found.has(digest) || (confident && !found.get(digest)?.confident);
    if (at !== undefined && isNews) found.set(digest, { path: file.path, line: at, rule: kind, confident, digest });
  }
  return [...found.values()];
}

function addedLines(file: ChangedFile, { before, after }: Versions): Set<number | null> {
  if (!hasNoHunks(file)) {
    return new Set(file.hunks.flatMap(numberedLines).map(({ mark, newLine }) => (mark === "+" ? newLine : null)));
  }
  const old = new Set(before.split("\n"));
  return new Set(after.split("\n").map((text, index) => (old.has(text) ? null : index + 1)));
}

/** A key that is quoted line by line, or a value of several lines, is found line by line, but is one secret. */
function joinLines(text: string, secrets: Secret[]): Secret[] {
  const joined: Secret[] = [];
  for (const secret of secrets) {
    const previous = joined.at(-1);
    const sameKey = previous?.kind === "PrivateKey" && secret.kind === "PrivateKey";
    const between = text.slice(previous?.end, secret.start);
    if (previous && (sameKey ? !between.includes("-----") : between.trim() === "")) {
      previous.end = secret.end;
      previous.confident ||= secret.confident;
    } else joined.push({ ...secret });
  }
  return joined;
}
