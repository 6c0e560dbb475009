import type { SkipReason } from "@/lib/review/diff";
import type { FactsOf } from "./blob-facts";
import { hasGeneratedHeader, isBuildOutput, isLockFile } from "./generated";
import { SYMLINK_MODE, type FileDiff } from "./read-diff";
import { isBinary } from "./text";

/**
 * The rule that keeps a file from the reviewers.
 *
 * @param attribute what the base's tip says about `linguist-generated`, by path
 */
export function skipReasonOf(diff: FileDiff, factsOf: FactsOf, attribute: Map<string, boolean>): SkipReason | null {
  const paths = pathsOf(diff);
  const [before, after] = [factsOf(diff.before), factsOf(diff.after)];
  // Either version withholds a credential file. Every other rule must hold for both, or a rename would hide source code.
  if (before?.isCredentialFile || after?.isCredentialFile || isEncrypted(before?.sample)) return "credential file";
  const content = (diff.after ? after : before)?.sample;
  // A submodule or a symlink says where code comes from, whatever its name.
  if (!content || diff.after?.mode === SYMLINK_MODE) return null;
  if (paths.every(isLockFile)) return "lock file";
  if (isBinary(content, before?.sample)) return "binary";
  const marked = before && hasGeneratedHeader(before.sample) && hasGeneratedHeader(content);
  return paths.every((path) => attribute.get(path) ?? (marked || isBuildOutput(path, content))) ? "generated" : null;
}

export function pathsOf({ path, before }: FileDiff): string[] {
  return before && before.path !== path ? [before.path, path] : [path];
}

/** Git-crypt's files lie decrypted in a work tree, and stay so where its filter does not run. */
function isEncrypted(sample: Buffer | undefined): boolean {
  return sample?.toString("latin1", 0, 10) === "\0GITCRYPT\0";
}
