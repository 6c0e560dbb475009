import type { SkipReason } from "@/lib/review/diff";
import { hasGeneratedName, isCredentialFile, isLockFile } from "./file-names";
import { hasGeneratedHeader, readGeneratedAttribute } from "./generated";
import type { GitContext } from "./git-process";
import { readBlobs } from "./object-store";
import type { FileDiff, FileVersion } from "./read-diff";
import { isBinary, SAMPLE_BYTES } from "./text";

/**
 * Decides, for any of these diffs, the rule that keeps it from the reviewers.
 * @param attributesAt the base's tip; null when it does not use `linguist-generated`
 */
export async function loadSkipRule(
  store: GitContext,
  attributesAt: string | null,
  diffs: FileDiff[],
): Promise<(diff: FileDiff) => SkipReason | null> {
  const [attribute, samples] = await Promise.all([
    attributesAt ? readGeneratedAttribute(store, attributesAt, diffs.flatMap(pathsOf)) : null,
    readSamples(store, diffs),
  ]);
  const sampleOf = (version: FileVersion | null): Buffer | undefined => samples.get(version?.blob ?? "");

  return (diff) => {
    const paths = pathsOf(diff);
    const before = sampleOf(diff.before);
    const after = sampleOf(diff.after);
    // Either name withholds a credential file. Every other rule must hold for both, or a rename would hide source code.
    if (paths.some(isCredentialFile) || isEncrypted(before)) return "credential file";
    if (paths.every(isLockFile)) return "lock file";
    const content = after ?? before;
    if (content && isBinary(content, before)) return "binary";
    const marked = before && hasGeneratedHeader(before) && (!after || hasGeneratedHeader(after));
    return paths.every((path) => attribute?.get(path) ?? (marked || hasGeneratedName(path))) ? "generated" : null;
  };
}

export function pathsOf({ path, before }: FileDiff): string[] {
  return before && before.path !== path ? [before.path, path] : [path];
}

/** The start of each old version, and of a new one where it may be binary or may have lost its generated header. */
async function readSamples(store: GitContext, diffs: FileDiff[]): Promise<Map<string, Buffer>> {
  const samples = new Map<string, Buffer>();
  const read = async (versions: (FileVersion | null)[]): Promise<void> => {
    const blobs = versions.flatMap((version) => version?.blob ?? []);
    for await (const [id, bytes] of readBlobs(store, blobs, SAMPLE_BYTES)) samples.set(id, bytes);
  };
  await read(diffs.map(({ before }) => before));
  const doubtful = diffs.filter(({ before, withheld }) => {
    const sample = samples.get(before?.blob ?? "");
    return withheld || (sample && hasGeneratedHeader(sample));
  });
  await read(doubtful.map(({ after }) => after));
  return samples;
}

/** Git-crypt's files lie decrypted in a work tree, and uncommitted work is read without filters. */
function isEncrypted(sample: Buffer | undefined): boolean {
  return sample?.toString("latin1", 0, 10) === "\0GITCRYPT\0";
}
