import { LRUCache } from "lru-cache";
import { loadOnce } from "@/lib/review/load-once";
import { git, gitLookup, splitRecords, type GitContext } from "./git-process";
import { withIndex } from "./object-store";

/** The comments that open a file, before its first line of code. */
const OPENING_COMMENTS = /^(?:\s*(?:\/\*[^]*?(?:\*\/|$)|<!--[^]*?(?:-->|$)|"""[^]*?"""|(?:\/\/|#|--|;|<\?).*))*/;
const MARKERS = [
  /^\W*(@generated\b|<auto-?generated)/im,
  /^\W*(code |this (file|code) (is|was|has been) )?(auto-?|automatically )?generated\b[^]{0,200}\bdo not (edit|modify)/im,
  /^\W*do not (edit|modify)\b[^]{0,80}\b(is|was) (auto-?|automatically )?generated\b/im,
];
const HEADER_BYTES = 2_000;

export function hasGeneratedHeader(bytes: Buffer): boolean {
  const start = bytes.toString("utf8", 0, HEADER_BYTES);
  if (!/generated/i.test(start)) return false;
  const comments = OPENING_COMMENTS.exec(start)?.[0] ?? "";
  return MARKERS.some((marker) => marker.test(comments));
}

/** Many pull requests have the same base. */
const usesByCommit = new LRUCache<string, Promise<boolean>>({ max: 100 });

/** Most repositories do not, and this is cheaper than asking about each path. */
export function usesGeneratedAttribute(store: GitContext, commit: string): Promise<boolean> {
  const args = ["grep", "--quiet", "-e", "linguist-generated", commit, "--", ":(glob)**/.gitattributes"];
  return loadOnce(usesByCommit, `${store.cwd} ${commit}`, async () => (await gitLookup(store, args)) !== null);
}

/** What a commit's `.gitattributes` files say about `linguist-generated`, for those of the paths that they mention. */
export async function readGeneratedAttribute(
  store: GitContext,
  commit: string,
  paths: string[],
): Promise<Map<string, boolean>> {
  const input = paths.map((path) => `${path}\0`).join("");
  const fields = splitRecords(
    await withIndex(store, commit, (indexed) =>
      git(indexed, ["check-attr", "--cached", "--stdin", "-z", "linguist-generated"], { input }),
    ),
  );
  const stated = new Map<string, boolean>();
  paths.forEach((path, index) => {
    const value = fields[index * 3 + 2];
    if (value !== "unspecified") stated.set(path, value === "set" || value === "true");
  });
  return stated;
}
