import { isUtf8 } from "node:buffer";
import { groupBy } from "@/lib/util/collections";
import { encodingOf } from "@/lib/util/decode-text";
import { isCredentialFile } from "./credential-files";
import type { GitContext } from "./git-process";
import { readBlobs } from "./object-store";
import type { FileDiff, FileVersion } from "./read-diff";
import { SAMPLE_BYTES } from "./text";

/** What the lines of a diff do not say about one version of a file. */
export interface BlobFacts {
  /** Its first bytes. */
  sample: Buffer;
  encoding: "UTF-8" | "UTF-16" | "not UTF-8";
  isCredentialFile: boolean;
}

/** Undefined for a version that is absent, or a submodule. */
export type FactsOf = (version: FileVersion | null) => BlobFacts | undefined;

const CHECKED_BYTES = 10 * 1024 * 1024;

/** Reads both versions of every file through one git process, and keeps only the start of each. */
export async function readBlobFacts(store: GitContext, diffs: FileDiff[]): Promise<FactsOf> {
  const versions = diffs.flatMap(({ before, after }) => [before, after].flatMap((each) => (each?.blob ? each : [])));
  const byBlob = groupBy(versions, ({ blob }) => blob ?? "");
  const facts = new Map<FileVersion | null, BlobFacts>();
  for await (const [id, bytes] of readBlobs(store, [...byBlob.keys()], CHECKED_BYTES)) {
    const sample = Buffer.from(bytes.subarray(0, SAMPLE_BYTES));
    // A file that was cut may end in half a character.
    const isValid = isUtf8(bytes.length < CHECKED_BYTES ? bytes : bytes.subarray(0, bytes.lastIndexOf("\n") + 1));
    const encoding = encodingOf(bytes) !== "utf-8" ? "UTF-16" : isValid ? "UTF-8" : "not UTF-8";
    for (const version of byBlob.get(id) ?? [])
      facts.set(version, { sample, encoding, isCredentialFile: isCredentialFile(version.path, bytes) });
  }
  return (version) => facts.get(version);
}
