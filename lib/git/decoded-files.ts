import { mkdir, writeFile } from "node:fs/promises";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { withTemporaryFolder } from "@/lib/config/folders";
import { groupBy } from "@/lib/util/collections";
import type { GitContext } from "./git-process";
import { readBlobs } from "./object-store";
import { asUtf8 } from "./text";

/**
 * Git takes UTF-16, and text with a stray NUL, for binary. This lays such blobs out as UTF-8 files, by their names in
 * `files`, for `work` to run git on with `--no-index`. A file with no blob is empty.
 */
export function withDecodedFiles<T>(
  store: GitContext,
  files: { folder: string; name: string; blob: string | null }[],
  work: (inFolder: GitContext) => Promise<T>,
): Promise<T> {
  return withTemporaryFolder(join(tmpdir(), "control-center-text-"), async (cwd) => {
    const at = (...names: string[]): string => join(/* turbopackIgnore: true */ cwd, ...names);
    for (const folder of new Set(files.map((file) => file.folder))) await mkdir(at(folder));
    const byBlob = groupBy(files, ({ blob }) => blob ?? "");
    const write = async (blob: string, bytes: Buffer): Promise<void> => {
      for (const { folder, name } of byBlob.get(blob) ?? []) await writeFile(at(folder, name), bytes);
    };
    await write("", Buffer.alloc(0));
    for await (const [blob, bytes] of readBlobs(store, [...byBlob.keys()].filter(Boolean)))
      await write(blob, asUtf8(bytes));
    return work({ ...store, cwd });
  });
}
