import type { FileText, SpecFiles } from "@/lib/checks/contract/spec-files";
import type { Gap } from "@/lib/review/axes/check-report";
import { stableId } from "@/lib/util/stable-id";
import { addressesIn, idsIn, referencedFiles, referencedPath } from "./referenced-files";

const DYNAMIC_REFERENCE = /\$(dynamic|recursive)Ref["']?\s*:\s*["'#\w]/;

/** A schema that names itself with `$id`. */
export interface Identified {
  id: string;
  path: string;
}

export async function identifiedIn(files: SpecFiles, paths: string[]): Promise<Identified[]> {
  const declared = paths.map(async (path) => idsIn(await files.read(path)).map((id) => ({ id, path })));
  return (await Promise.all(declared)).flat();
}

/**
 * The comparison follows no reference by `$id` and no dynamic one, so it would see no difference behind them. This is
 * the gap for a spec in which one may lead to a changed file.
 *
 * @param identified those of the whole repository, asked for only when a reference names no file
 */
export async function unfollowedGap(
  files: SpecFiles,
  spec: string,
  changed: Set<string | null>,
  identified: () => Promise<Identified[]>,
): Promise<Gap | null> {
  const own = await referencedFiles(files, spec);
  const behind = new Map<string, FileText>();
  const reached = new Map(own);
  const reach = (found: Map<string, FileText>): void =>
    found.forEach((text, path) => [behind, reached].forEach((texts) => texts.set(path, text)));

  // The loop also visits what it adds.
  for (const [from, text] of reached) {
    if (typeof text !== "string") continue;
    if (DYNAMIC_REFERENCE.test(text)) reach(own);
    for (const address of addressesIn(text)) {
      if (reached.get(referencedPath(from, address) ?? "") != null) continue;
      for (const { id, path } of await identified()) {
        if (!behind.has(path) && mayName(address, id)) reach(await referencedFiles(files, path));
      }
    }
  }

  const hidden = [...behind.keys()].filter((path) => changed.has(path)).sort();
  if (hidden.length === 0) return null;
  const more = hidden.length > 3 ? ` and ${hidden.length - 3} more` : "";
  return {
    id: stableId("contract-unfollowed", spec, ...hidden, ...(await files.contentIds(hidden))),
    text: `${spec} is not wholly compared: a reference by $id or a $dynamicRef, which is not followed, may lead to what changed in ${hidden.slice(0, 3).join(", ")}${more}. Use a $ref with a path or a #/ pointer, or compare it yourself and waive this.`,
  };
}

/** A relative address rests on the `$id`s around it, which a scan of the text does not know. Its last part must match. */
function mayName(address: string, id: string): boolean {
  if (URL.canParse(address) && URL.canParse(id)) return new URL(address).href === new URL(id).href;
  return address.split("/").at(-1) === id.split("/").at(-1);
}
