import { posix } from "node:path";
import { unescape } from "node:querystring";
import { groupBy } from "@/lib/util/collections";
import { nameOf } from "@/lib/util/paths";

export function isAbsolute(uri: string): boolean {
  return /^(?:[/\\]|[a-z]+:)/i.test(uri);
}

/**
 * Gives the files of the tree that a linter's URI could mean. An absolute one is of another machine, so its longest
 * ending that is in the tree wins. A relative one may count from the folder that the linter ran in.
 */
export function fileFinder(tree: string[]): (uri: string) => string[] {
  const byName = groupBy(tree, nameOf);
  const find = (uri: string): string[] => {
    const path = posix.normalize(unescape(uri).replaceAll("\\", "/"));
    const namesakes = byName.get(nameOf(path)) ?? [];
    if (namesakes.includes(path)) return [path];
    if (!isAbsolute(path)) {
      const ending = `/${path.replace(/^(?:\.\.\/)+/, "")}`;
      return namesakes.filter((file) => `/${file}`.endsWith(ending));
    }
    const endings = namesakes.filter((file) => path.endsWith(`/${file}`));
    return endings.toSorted((a, b) => b.length - a.length).slice(0, 1);
  };
  // A log names few files many times, and a tree may hold thousands of one name.
  const known = new Map<string, string[]>();
  return (uri) => {
    const files = known.get(uri) ?? find(uri);
    known.set(uri, files);
    return files;
  };
}
