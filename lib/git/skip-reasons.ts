import type { SkipReason } from "@/lib/review/diff";
import { hasGeneratedName, isCredentialFile, isLockFile } from "./file-names";
import { hasGeneratedHeader, readGeneratedAttribute } from "./generated";
import type { GitContext } from "./git-process";
import { readBlobs } from "./object-store";
import type { FileDiff, FileVersion } from "./read-diff";
import { isBinary, SAMPLE_BYTES } from "./text";

/** Decides, for any of these diffs, the rule that keeps it from the reviewers. */
export async function loadSkipRule(
  store: GitContext,
  baseSha: string,
  diffs: FileDiff[],
): Promise<(diff: FileDiff) => SkipReason | null> {
  const [attribute, samples] = await Promise.all([
    readGeneratedAttribute(store, baseSha, diffs.flatMap(pathsOf)),
    readSamples(store, diffs),
  ]);
  const sampleOf = (version: FileVersion | null): Buffer | undefined => samples.get(version?.blob ?? "");

  return (diff) => {
    const paths = pathsOf(diff);
    const [before, after] = [sampleOf(diff.before), sampleOf(diff.after)];
    // Either name withholds a credential file. Every other rule must hold for both, or a rename would hide source code.
    if (paths.some(isCredentialFile) || isEncrypted(before)) return "credential file";
    if (paths.every(isLockFile)) return "lock file";
    const content = after ?? before;
    if (content && isBinary(content, before)) return "binary";
    const marked = before && hasGeneratedHeader(before) && (!after || hasGeneratedHeader(after));
    return paths.every((path) => attribute.get(path) ?? (marked || hasGeneratedName(path))) ? "generated" : null;
  };
}

export function pathsOf({ path, before }: FileDiff): string[] {
  return before && before.path !== path ? [before.path, path] : [path];
}

async function readSamples(store: GitContext, diffs: FileDiff[]): Promise<Map<string, Buffer>> {
  const ids = diffs.flatMap(({ before, after, withheld }) => (before || withheld ? [before?.blob, after?.blob] : []));
  const blobs = ids.filter((id) => typeof id === "string");
  const samples = new Map<string, Buffer>();
  for await (const [id, bytes] of readBlobs(store, blobs, SAMPLE_BYTES)) samples.set(id, bytes);
  return samples;
}

/** Git-crypt's files lie decrypted in a work tree, and uncommitted work is read without filters. */
function isEncrypted(sample: Buffer | undefined): boolean {
  return sample?.toString("latin1", 0, 10) === "\0GITCRYPT\0";
}
