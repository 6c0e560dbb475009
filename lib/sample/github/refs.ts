import { randomUUID } from "node:crypto";
import { mkdir, readdir, readFile, rename, writeFile } from "node:fs/promises";
import path from "node:path";

// Nothing packs the stand-in's refs, so each is a file, and most requests can be answered without starting git.

export async function readRef(gitDir: string, ref: string): Promise<string> {
  return (await readFile(path.join(gitDir, ref), "utf8")).trim();
}

export async function readRefs(gitDir: string): Promise<Map<string, string>> {
  const entries = await readdir(path.join(gitDir, "refs"), { recursive: true, withFileTypes: true });
  const refs = entries
    .filter((entry) => entry.isFile())
    .map(({ parentPath, name }) => path.relative(gitDir, path.join(parentPath, name)))
    .filter((ref) => /^refs\/(heads|pull)\//.test(ref));
  return new Map(await Promise.all(refs.map(async (ref) => [ref, await readRef(gitDir, ref)] as const)));
}

export async function writeRef(gitDir: string, ref: string, sha: string): Promise<void> {
  const [draft, file] = [path.join(gitDir, `ref-${randomUUID()}`), path.join(gitDir, ref)];
  await mkdir(path.dirname(file), { recursive: true });
  await writeFile(draft, `${sha}\n`);
  await rename(draft, file);
}
