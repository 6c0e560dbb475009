import { createHash } from "node:crypto";
import type { AddedSecret } from "@/lib/ports/checkout";
import { numberedLines, REDACTED, type ChangedFile } from "@/lib/review/diff";
import { findSecrets } from "@/lib/secrets/redact";
import type { Secret } from "@/lib/secrets/secret";

export interface Versions {
  before: string;
  after: string;
}

/** Redaction has scanned every hunk already, so only a file that it marked, or whose hunks are withheld, can add one. */
export function mayAddSecret({ status, skipReason, hunks }: ChangedFile): boolean {
  if (skipReason === "credential file") return status !== "deleted";
  return hunks.some(({ lines }) => lines.some((line) => line.startsWith("+") && line.includes(REDACTED)));
}

/** Each distinct value once, at the first added line that holds it. */
export async function secretsAddedTo(file: ChangedFile, versions: Versions): Promise<AddedSecret[]> {
  const { after } = versions;
  const added = addedLines(file, versions);
  const found = new Map<string, AddedSecret>();
  let [position, line] = [0, 1];
  const lineAt = (offset: number): number => {
    for (; position < offset; position++) if (after[position] === "\n") line++;
    return line;
  };
  for (const { kind, start, end } of joinKeyLines(after, await findSecrets(after))) {
    const [first, last] = [lineAt(start), lineAt(end - 1)];
    const at = Array.from({ length: last - first + 1 }, (_, index) => first + index).find((it) => added.has(it));
    const digest = createHash("sha256").update(after.slice(start, end)).digest("hex");
    if (at !== undefined && !found.has(digest)) found.set(digest, { path: file.path, line: at, rule: kind, digest });
  }
  return [...found.values()];
}

function addedLines({ skipReason, hunks }: ChangedFile, { before, after }: Versions): Set<number | null> {
  if (skipReason !== "credential file") {
    return new Set(hunks.flatMap(numberedLines).map(({ mark, newLine }) => (mark === "+" ? newLine : null)));
  }
  const old = new Set(before.split("\n"));
  return new Set(after.split("\n").map((text, index) => (old.has(text) ? null : index + 1)));
}

/** A key that is quoted line by line is found line by line, but is one secret. */
function joinKeyLines(text: string, secrets: Secret[]): Secret[] {
  const joined: Secret[] = [];
  for (const secret of secrets) {
    const previous = joined.at(-1);
    const sameKey = previous?.kind === "PrivateKey" && secret.kind === "PrivateKey";
    if (sameKey && !text.slice(previous.end, secret.end).includes("-----")) previous.end = secret.end;
    else joined.push({ ...secret });
  }
  return joined;
}
